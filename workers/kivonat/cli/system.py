"""Commands that start things: `run`, `up`, `broker` and `worker`."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NoReturn

from cyclopts import Parameter

from kivonat.cli.cards import print_answers
from kivonat.cli.cluster_options import DEFAULT_CLUSTER, ClusterOptions, exit_on_signals
from kivonat.cli.options import DEFAULT_SETUP, AsJson, ListingFile, Paths, SetupOptions, required
from kivonat.cli.output import DONE, Refusals, say
from kivonat.cli.search_options import DEFAULT_FOLDER, DEFAULT_WEB, WebOptions
from kivonat.cli.search_service import search_service
from kivonat.documents import read_paths
from kivonat.messages import STAGE_NAMES, StageName
from kivonat.stream.client import Client
from kivonat.stream.cluster import DEFAULT_PORT, LOOPBACK, Cluster
from kivonat.stream.job import Job
from kivonat.stream.local.broker import local_broker
from kivonat.stream.local.system import Service, local_system
from kivonat.stream.round_trip import round_trip
from kivonat.stream.topics import ensure_topics

Folder = Annotated[
    Path, Parameter(name="--dir", help="Where the local Kafka, the index and the feedback are kept.")
]
Port = Annotated[int, Parameter(help="The local Kafka's port on loopback; 0 is any free one.")]
MetricsHost = Annotated[str, Parameter(help="The address that /metrics is served on.")]


def run(
    *paths: Paths,
    listing: ListingFile = None,
    as_json: AsJson = False,
    into: str | None = None,
    cluster: ClusterOptions = DEFAULT_CLUSTER,
    setup: SetupOptions = DEFAULT_SETUP,
) -> int:
    """Print the same results as `extract`, through Kafka and six workers started for this run.

    With --broker, the run makes topics of its own on that cluster, and deletes them at the end.

    Parameters
    ----------
    into
        Also add the results to this search index.
    """
    items = read_paths(required(paths), listing=listing, say=say)
    exit_on_signals()
    not_indexed = Refusals()
    with ExitStack() as stack:
        keep = None
        if into:
            from kivonat.search.indexer import Indexer
            from kivonat.search.renewal import open_renewed

            index = stack.enter_context(closing(open_renewed(into, not_indexed.report, say)))
            indexer = Indexer(index, not_indexed.report, say)
            stack.callback(lambda: say(indexer.summary))
            stack.callback(indexer.flush)
            keep = indexer.add
        client = stack.enter_context(local_system(cluster.for_one_run(), setup, say))
        status = print_answers(round_trip(client, items), as_json, keep)
    return max(status, not_indexed.status)


def up(
    *,
    folder: Folder = DEFAULT_FOLDER,
    port: Port = DEFAULT_PORT,
    metrics_host: MetricsHost = LOOPBACK,
    metrics_port: int | None = None,
    index: str | None = None,
    web_port: int | None = None,
    no_search: bool = False,
    web: WebOptions = DEFAULT_WEB,
    cluster: ClusterOptions = DEFAULT_CLUSTER,
    setup: SetupOptions = DEFAULT_SETUP,
) -> None:
    """Run the workers, the indexer and the pages, and a local Kafka unless --broker names one.

    Parameters
    ----------
    metrics_port
        The first of eight ports for /metrics: six workers, the indexer, then the pages. Without it,
        9401 to 9408, or free ones where those are taken.
    index
        A folder, or OpenSearch as http://HOST:9200/NAME. Without it, a folder in --dir.
    web_port
        The pages' port. Without it, 8000, or a free one if that is taken.
    no_search
        Run neither the indexer nor the pages.
    """
    exit_on_signals(DONE)
    with ExitStack() as stack:
        service = Service(folder, port, metrics_host, metrics_port)
        client = stack.enter_context(local_system(cluster, setup, say, service))
        watchers = [client.watch]
        if not no_search:
            name = "index" if cluster.prefix == DEFAULT_CLUSTER.prefix else f"index-{cluster.prefix}"
            where = index or str(folder / name), folder / "feedback.sqlite", web_port
            metrics_at = service.metrics_at(len(STAGE_NAMES)), service.metrics_at(len(STAGE_NAMES) + 1)
            search = search_service(client.cluster, *where, setup, web, *metrics_at)
            watchers.append(stack.enter_context(search))
        _stay_up(client.cluster, *watchers)


def broker(
    *,
    folder: Folder = DEFAULT_FOLDER,
    port: Port = DEFAULT_PORT,
    prefix: str = DEFAULT_CLUSTER.prefix,
    partitions: int = DEFAULT_CLUSTER.partitions,
) -> None:
    """Run a local Apache Kafka alone, on loopback, with the topics made.

    Parameters
    ----------
    prefix
        What the names of topics begin with.
    partitions
        Partitions of a new topic.
    """
    exit_on_signals(DONE)
    cluster = Cluster(prefix=prefix, partitions=partitions)
    cluster.verify()
    with local_broker(folder, port, say) as kafka:
        cluster = replace(cluster, broker=kafka.address)
        with Client(cluster, kafka.watch) as client:
            client.call(ensure_topics(cluster))
        _stay_up(cluster, kafka.watch)


def worker(
    stage: StageName,
    /,
    *,
    metrics_host: MetricsHost = LOOPBACK,
    metrics_port: int | None = None,
    stall_seconds: float = Job.stall_seconds,
    cluster: ClusterOptions = DEFAULT_CLUSTER,
    setup: SetupOptions = DEFAULT_SETUP,
) -> None:
    """Run one stage's worker until stopped. Start several to share the stage's partitions.

    Parameters
    ----------
    stage
        The stage to run.
    metrics_port
        The port for /metrics. Without it, 9401 to 9406 by stage, or a free one if that is taken.
    stall_seconds
        /healthz fails after so long with lag and no progress.
    """
    exit_on_signals(DONE)
    from kivonat.stream.worker import run_worker  # Faust is slow to import, and only this command needs it

    run_worker(Job(stage, cluster, setup, (metrics_host, metrics_port), stall_seconds=stall_seconds))


def _stay_up(cluster: Cluster, *watchers: Callable[[], None]) -> NoReturn:
    say(f"Ready at {cluster.broker}: publish to {cluster.decisions}, read {cluster.extracts}. Ctrl-C stops.")
    while True:
        for watch in watchers:
            watch()
        time.sleep(0.2)
