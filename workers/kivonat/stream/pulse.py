"""Whether Kafka answers. aiokafka's clients retry in silence, and drop the cause of a failed connection."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from aiokafka.conn import collect_hosts, create_conn
from aiokafka.errors import KafkaError
from aiokafka.protocol.metadata import MetadataRequest

from kivonat.stream.cluster import Cluster
from kivonat.stream.denial import Denied, denial_in

_BEAT_SECONDS = 2
_ANSWER_SECONDS = 5


class Pulse:
    """Asks from a thread of its own, so a busy stage is not taken for a silent broker."""

    def __init__(self, cluster: Cluster, on_denial: Callable[[Denied], object]) -> None:
        self._cluster, self._on_denial = cluster, on_denial
        self._up_since: float | None = None
        threading.Thread(target=lambda: asyncio.run(self._beat()), daemon=True).start()

    def is_up(self) -> bool:
        return self._up_since is not None

    def up_seconds(self) -> float:
        since = self._up_since
        return 0 if since is None else time.monotonic() - since

    async def _beat(self) -> None:
        while True:
            try:
                connection = await _reach_broker(self._cluster)
            except Denied as denial:
                connection = None
                self._on_denial(denial)
            self._up_since = (self._up_since or time.monotonic()) if connection else None
            await asyncio.sleep(_BEAT_SECONDS)
            if connection:
                with suppress(KafkaError, OSError):
                    while await _brokers_known_to(connection):
                        await asyncio.sleep(_BEAT_SECONDS)
                connection.close()


async def raise_if_denied(cluster: Cluster) -> None:
    if connection := await _reach_broker(cluster):
        connection.close()


async def _reach_broker(cluster: Cluster) -> Any:
    """A connection to a broker at the address that the cluster gives for it, or None."""
    named = [(host, port) for host, port, _ in collect_hosts(cluster.servers)]
    connection, advertised = await _first_to_answer(cluster, named)
    if connection and (connection.host, connection.port) not in advertised:
        connection.close()
        connection, _ = await _first_to_answer(cluster, advertised)
    return connection


async def _first_to_answer(
    cluster: Cluster, addresses: Iterable[tuple[str, int]]
) -> tuple[Any, list[tuple[str, int]]]:
    settings = cluster.client_settings() | {
        "client_id": "kivonat",
        "request_timeout_ms": _ANSWER_SECONDS * 1000,
    }
    denial = None
    for host, port in addresses:
        connection = None
        try:
            connection = await create_conn(host, port, **settings)
            return connection, await _brokers_known_to(connection)
        except (KafkaError, OSError) as error:
            denial = denial or denial_in(error)
            if connection:
                connection.close()
    if denial:
        raise denial
    return None, []


async def _brokers_known_to(connection: Any) -> list[tuple[str, int]]:
    answer = await connection.send(MetadataRequest([]))
    return [(host, port) for _, host, port, *_ in answer.brokers]
