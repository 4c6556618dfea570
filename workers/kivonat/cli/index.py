"""`kivonat index`."""

import asyncio
import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_limits

from kivonat.cli.cluster_options import DEFAULT_CLUSTER, ClusterOptions, exit_on_signals
from kivonat.cli.options import Paths
from kivonat.cli.output import DONE, Refusals, say, with_progress
from kivonat.cli.search_options import DEFAULT_INDEX, IndexPlace
from kivonat.documents import read_rows
from kivonat.errors import Refused, SetupError
from kivonat.search.backend import Damaged, NoIndex
from kivonat.search.following import Follower
from kivonat.search.health import Health, count
from kivonat.search.indexer import Indexer
from kivonat.search.opening import open_index
from kivonat.search.records import from_row
from kivonat.search.renewal import open_renewed
from kivonat.search.retry import RETRY_SECONDS, Retry
from kivonat.stream.cluster import LOOPBACK


def index(
    *results: Paths,
    place: IndexPlace = DEFAULT_INDEX,
    rebuild: bool = False,
    renew: bool = False,
    once: bool = False,
    metrics_host: str = LOOPBACK,
    metrics_port: int | None = None,
    cluster: ClusterOptions = DEFAULT_CLUSTER,
) -> int:
    """Add files of results to the search index; with no file, follow the results topic.

    Parameters
    ----------
    results
        JSON Lines, as `extract --json` prints them; `-` is standard input.
    rebuild
        Fill a new index, which replaces the old one when it is whole; with no file, read the topic
        from its start.
    renew
        Only rebuild an outdated index from the results that it holds, as every indexer does first.
    once
        Stop at the topic's present end.
    metrics_host
        The address that /metrics and /healthz are served on, while following the topic.
    metrics_port
        Their port. Without it, 9407, or a free one if that is taken.
    """
    if renew and (results or rebuild):
        raise SetupError("--renew takes no file, and does not go with --rebuild")
    stays = not results and not once and not renew
    exit_on_signals(DONE if stays else None)
    logging.disable()  # the clients' retries; a lasting failure is said once
    threadpool_limits(1, "blas")
    cluster.verify()
    refusals, retry = Refusals(), Retry(say)
    health = Health(cluster, retry)
    if stays:
        say(f"The indexer's metrics are at {health.serve(metrics_host, metrics_port)}")
    if renew:
        retry(partial(open_index, place)).close()  # a mistyped place must not become a new index
        retry(partial(open_renewed, place, refusals.report, say)).close()
        say("The index is up to date.")
        return refusals.status
    old = None
    if rebuild:
        with suppress(NoIndex, Damaged):
            old = retry(partial(open_index, place))
        opened = retry(partial(open_index, place, to_write=True, rebuild=True))
    else:
        opened = retry(partial(open_renewed, place, refusals.report, say))
    with closing(opened):
        indexer = Indexer(opened, refusals.report, say, retry, count, replaces=old)
        follower = Follower(indexer, cluster, health, say)
        if stays:
            asyncio.run(follower.wait_for_topic())
        if rebuild:
            with _replacing(indexer):
                if results:
                    _add_files(indexer, results, needs_all=True)
                else:
                    _read_whole_topic(indexer, follower, waits=stays)
        elif results:
            _add_files(indexer, results, needs_all=False)
        elif once:
            asyncio.run(follower.catch_up())
        try:
            if stays:
                asyncio.run(follower.keep_up())
        finally:
            say(indexer.summary)
    return refusals.status


@contextmanager
def _replacing(indexer: Indexer) -> Iterator[None]:
    try:
        yield
        if not indexer.has_results:
            raise Refused("wrong_schema", "there is no result to rebuild from")
    except BaseException:
        say("The rebuild did not finish, so an index that was there is unchanged.")
        raise
    indexer.promote()
    say("The rebuilt index is now in use.")


def _add_files(indexer: Indexer, paths: Sequence[Path], *, needs_all: bool) -> None:
    for origin, row in with_progress((row for path in paths for row in read_rows(path)), "Indexing"):
        if needs_all and isinstance(row, Refused) and row.cause == "unreadable":
            raise Refused(row.cause, f"{origin}: {row}")
        indexer.add(origin, from_row(row))
    indexer.flush()


def _read_whole_topic(indexer: Indexer, follower: Follower, *, waits: bool) -> None:
    asyncio.run(follower.catch_up())
    while waits and not indexer.has_results:
        time.sleep(RETRY_SECONDS)
        asyncio.run(follower.catch_up())
    # The first pass may take hours, and what was withdrawn meanwhile must not come back.
    asyncio.run(follower.catch_up())
