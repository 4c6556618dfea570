"""The six workers, with a broker of their own unless the cluster names one."""

import pickle
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from kivonat.errors import SetupError
from kivonat.messages import STAGE_NAMES
from kivonat.stages.setup import Setup
from kivonat.stream.client import Client
from kivonat.stream.cluster import Cluster
from kivonat.stream.job import Job
from kivonat.stream.local.broker import local_broker
from kivonat.stream.local.child import child
from kivonat.stream.topics import delete_topics, ensure_topics


@dataclass(frozen=True)
class Service:
    """What a system that stays up has, and a temporary one has not."""

    folder: Path
    port: int
    metrics_host: str
    first_metrics_port: int | None

    def metrics_at(self, index: int) -> tuple[str, int | None]:
        return self.metrics_host, self.first_metrics_port and self.first_metrics_port + index


@contextmanager
def local_system(
    cluster: Cluster, setup: Setup, report: Callable[[str], None], service: Service | None = None
) -> Iterator[Client]:
    """The topics of a temporary cluster are deleted at the end."""
    cluster.verify()
    setup.verify()
    if cluster.is_secured and not cluster.broker:
        raise SetupError("the local Kafka has no TLS or SASL; name a cluster with --broker")
    with ExitStack() as stack, ExitStack() as crew_stack:
        crew = crew_stack.enter_context(child("crew"))
        broker = None
        if not cluster.broker:
            folder, port = (service.folder, service.port) if service else (None, 0)
            broker = stack.enter_context(local_broker(folder, port, report))
            cluster = replace(cluster, broker=broker.address)

        def watch() -> None:
            if broker:
                broker.watch()
            if crew.poll() is not None:
                raise SetupError("a worker stopped, so the others were stopped too")

        client = stack.enter_context(Client(cluster, watch))
        client.call(ensure_topics(cluster))
        if cluster.is_temporary and not broker:
            stack.callback(_delete, cluster, report)
        report("Starting the six workers")
        jobs = [
            Job(stage, cluster, setup, service.metrics_at(index) if service else None, quiet=not service)
            for index, stage in enumerate(STAGE_NAMES)
        ]
        assert crew.stdin
        with suppress(BrokenPipeError):  # `watch` says so
            crew.stdin.write(pickle.dumps((jobs, cluster.is_temporary)))
        yield client


def _delete(cluster: Cluster, report: Callable[[str], None]) -> None:
    try:
        with Client(cluster) as client:
            client.call(delete_topics(cluster))
    except SetupError as error:
        report(f"The topics {cluster.prefix}.* could not be deleted: {error}")
