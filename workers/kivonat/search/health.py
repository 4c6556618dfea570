"""What an operator sees of an indexer that follows the topic."""

import asyncio
import math
import threading
import time
from contextlib import suppress
from typing import Any

from aiokafka.errors import KafkaError
from prometheus_client import Counter, Gauge

from kivonat.errors import SetupError
from kivonat.search.indexer import Fate
from kivonat.search.retry import Retry
from kivonat.stream import connections, monitor
from kivonat.stream.cluster import Cluster
from kivonat.stream.denial import Denied
from kivonat.stream.metrics import BROKER_UP
from kivonat.stream.pulse import Pulse
from kivonat.stream.reading import partitions_of

USUAL_PORT = 9407
_STALL_SECONDS = 300
_LOOK_SECONDS = 2
_ANSWER_SECONDS = 10

LAG = Gauge("kivonat_index_lag_messages", "Records of the results topic that the index does not have yet.")
STALLED_SECONDS = Gauge("kivonat_index_stalled_seconds", "How long it has had lag and made no progress.")
BACKEND_UP = Gauge("kivonat_index_backend_up", "1 while the index's back end answers, else 0.")
RECORDS = Counter(
    "kivonat_index_records_total", "Records, by fate: indexed, withdrawn, outranked or set_aside.", ["fate"]
)


def count(fate: Fate) -> None:
    # Once the topic is compacted, a withdrawal is all that is left of its id.
    RECORDS.labels("withdrawn" if fate == "unknown_id" else fate).inc()


class Health:
    """It asks Kafka from a thread of its own, since the indexer may be waiting for its back end."""

    def __init__(self, cluster: Cluster, retry: Retry) -> None:
        self._cluster, self._retry = cluster, retry
        self._done: dict[Any, int] | None = None
        self._spans: dict[Any, tuple[int, int]] | None = None  # each partition's first offset and end
        self._denial: Denied | None = None
        self._moved_at = time.monotonic()

    def serve(self, host: str, port: int | None) -> str:
        for fate in ("indexed", "withdrawn", "outranked", "set_aside"):
            RECORDS.labels(fate)
        LAG.set_function(self._lag)
        STALLED_SECONDS.set_function(self._stalled_seconds)
        BACKEND_UP.set_function(lambda: not self._retry.is_waiting)
        pulse = Pulse(self._cluster, self._note_denial)
        BROKER_UP.labels("index").set_function(pulse.is_up)
        address = monitor.serve(host, port, USUAL_PORT, lambda: self._problem(pulse))
        threading.Thread(target=lambda: asyncio.run(self._watch()), daemon=True).start()
        return address

    def reached(self, offsets: dict[Any, int]) -> None:
        if offsets != self._done:
            self._done, self._moved_at = offsets, time.monotonic()

    def _lag(self) -> float:
        """Not a number until both sides have answered once, since the index names the consumer group."""
        done, spans = self._done, self._spans
        if done is None or spans is None:
            return math.nan
        return sum(max(0, end - max(first, done.get(part, 0))) for part, (first, end) in spans.items())

    def _stalled_seconds(self) -> float:
        return time.monotonic() - self._moved_at if self._lag() else 0

    def _note_denial(self, denial: Denied) -> None:
        self._denial = denial

    def _problem(self, pulse: Pulse) -> str | None:
        if self._retry.is_waiting:
            return "the index's back end does not answer"
        if not pulse.is_up():
            return str(self._denial or "Kafka does not answer")
        if self._spans is None:
            return "there is no results topic"
        return "stalled" if self._stalled_seconds() > _STALL_SECONDS else None

    async def _watch(self) -> None:
        while True:
            with suppress(SetupError, KafkaError, OSError):
                async with connections.consumer(self._cluster) as consumer:
                    while True:
                        await asyncio.wait_for(self._look(consumer), _ANSWER_SECONDS)
                        self._denial = None
                        await asyncio.sleep(_LOOK_SECONDS)
            await asyncio.sleep(_LOOK_SECONDS)

    async def _look(self, consumer: Any) -> None:
        topic = self._cluster.extracts
        if topic not in await consumer.topics():
            self._spans = None
            return
        if self._spans is None or not consumer.assignment():
            consumer.assign(await partitions_of(self._cluster, topic))
            consumer.pause(*consumer.assignment())
        partitions = list(consumer.assignment())
        firsts, ends = await consumer.beginning_offsets(partitions), await consumer.end_offsets(partitions)
        if not self._lag():
            self._moved_at = time.monotonic()
        self._spans = {part: (firsts[part], ends[part]) for part in partitions}
