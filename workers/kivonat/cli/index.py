"""`kivonat index`."""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path

import msgspec
from threadpoolctl import threadpool_limits

from kivonat.cli.cluster_options import DEFAULT_CLUSTER, ClusterOptions, exit_on_signals
from kivonat.cli.options import Paths
from kivonat.cli.output import DONE, Refusals, say, with_progress
from kivonat.cli.search_options import DEFAULT_INDEX, IndexPlace
from kivonat.documents import Row, read_rows
from kivonat.errors import Refused
from kivonat.messages import Result, Withdrawn
from kivonat.search.backend import open_index, patiently
from kivonat.search.indexer import Indexer
from kivonat.stream.reading import partitions_of

Results = Iterator[tuple[str, Result | Withdrawn | Refused]]


def index(
    *results: Paths,
    place: IndexPlace = DEFAULT_INDEX,
    rebuild: bool = False,
    once: bool = False,
    cluster: ClusterOptions = DEFAULT_CLUSTER,
) -> int:
    """Add files of results to the search index; with no file, follow the results topic.

    Parameters
    ----------
    results
        JSON Lines, as `extract --json` prints them; `-` is standard input.
    rebuild
        Empty the index first; with no file, read the topic from its start.
    once
        Stop at the topic's present end.
    """
    exit_on_signals(None if results or once else DONE)
    logging.disable()  # the clients' retries; a lasting failure is said once
    threadpool_limits(1, "blas")
    cluster.verify()
    refusals = Refusals()
    found = _results_in(row for path in results for row in read_rows(path))
    # A rebuild erases the index, so first make sure that there is something to fill it from.
    if rebuild and results:
        found = _with_a_first_result(results, found, refusals)
    elif rebuild:
        asyncio.run(partitions_of(cluster, cluster.extracts))
    with closing(patiently(partial(open_index, place, to_write=True, rebuild=rebuild), say)) as opened:
        indexer = Indexer(opened, refusals.report, say)
        for origin, result in with_progress(found, "Indexing"):
            indexer.add(origin, result)
        indexer.flush()
        if not results:
            asyncio.run(indexer.follow(cluster, once=once))
    say(f"Indexed {indexer.count:,} results.")
    return refusals.status


def _with_a_first_result(paths: Iterable[Path], found: Results, refusals: Refusals) -> Results:
    if missing := [str(path) for path in paths if str(path) != "-" and not path.is_file()]:
        raise Refused("unreadable", f"{', '.join(missing)}: no such file; the index is unchanged")
    for origin, result in found:
        if not isinstance(result, Refused):
            return chain([(origin, result)], found)
        refusals.report(origin, result)
    raise Refused("wrong_schema", "there is no result to rebuild from; the index is unchanged")


def _results_in(rows: Iterable[Row]) -> Results:
    for origin, row in rows:
        if isinstance(row, Refused):
            yield origin, row
            continue
        try:
            yield (
                origin,
                msgspec.convert(row, Withdrawn)
                if row.get("status") == "withdrawn"
                else msgspec.convert(row, Result),
            )
        except msgspec.ValidationError as error:
            yield origin, Refused("wrong_schema", f"not a result, such as `extract --json` prints: {error}")
