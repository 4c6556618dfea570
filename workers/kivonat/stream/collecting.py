"""The ingest topic, as a collector's destination."""

import hashlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from kivonat.documents.collection.site import File
from kivonat.documents.collection.state import State
from kivonat.messages import Decision, Withdrawal
from kivonat.stream import connections
from kivonat.stream.client import Client
from kivonat.stream.cluster import Cluster
from kivonat.stream.topics import ensure_ingest_topic


class IngestTopic:
    def __init__(self, client: Client) -> None:
        self._client = client

    def keep(self, message: Decision | Withdrawal, file: File | None) -> None:
        self._client.publish(message)

    def flush(self) -> None:
        self._client.flush()

    def tidy(self) -> None:
        pass


@contextmanager
def collecting_into_topic(
    cluster: Cluster, address: str, state_file: Path | None, usual_folder: Path
) -> Iterator[tuple[IngestTopic, State]]:
    with Client(cluster) as client:
        client.call(ensure_ingest_topic(cluster))
        # Not by its address: a new Kafka at the old address has none of the decisions.
        destination = f"{cluster.decisions} on the Kafka cluster {client.call(_id_of(cluster))}"
        name = hashlib.sha256(f"{address} {destination}".encode()).hexdigest()[:16]
        with closing(State(state_file or usual_folder / f"collect-{name}.sqlite", destination)) as state:
            yield IngestTopic(client), state


async def _id_of(cluster: Cluster) -> str:
    async with connections.admin(cluster) as admin:
        return str((await admin.describe_cluster())["cluster_id"])
