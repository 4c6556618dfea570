"""Filling an index, from a file or from the results topic."""

import asyncio
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from aiokafka import ConsumerRecord
from aiokafka.errors import KafkaError

from kivonat.errors import OnRefusal, Refused
from kivonat.messages import Result, Withdrawn
from kivonat.search.backend import RETRY_SECONDS, Backend, Entry, patiently
from kivonat.search.entries import entry_of
from kivonat.stream import connections
from kivonat.stream.cluster import Cluster
from kivonat.stream.reading import partitions_of
from kivonat.stream.results import place_of, result_in

Say = Callable[[str], None]

_BATCH_BYTES = 32 * 2**20
_BATCH_SECONDS = 2


class Indexer:
    def __init__(self, index: Backend, on_refusal: OnRefusal, say: Say) -> None:
        self._index, self._on_refusal, self._say = index, on_refusal, say
        self._batch: list[Entry] = []
        self._bytes = 0
        self.count = 0

    def add(self, origin: str, result: Result | Withdrawn | Refused) -> None:
        try:
            if isinstance(result, Refused):
                raise result
            self._batch.append(entry_of(result))
        except Refused as refusal:
            self._on_refusal(origin, refusal)
            return
        self._bytes += len(self._batch[-1].stored)
        if self._bytes > _BATCH_BYTES:
            self.flush()

    def flush(self) -> None:
        if self._batch:
            patiently(partial(self._index.write, self._batch), self._say)
        self.count += len(self._batch)
        self._batch, self._bytes = [], 0

    async def follow(self, cluster: Cluster, *, once: bool = False) -> None:
        """The consumer group is named after the index, so a new or rebuilt one starts from the beginning."""
        group = cluster.group_of(f"index-{patiently(lambda: self._index.identity, self._say)}")
        partitions = await partitions_of(cluster, cluster.extracts)
        async with connections.consumer(cluster, group) as consumer:
            consumer.assign(partitions)
            ends = await consumer.end_offsets(partitions)
            committed: dict[Any, int] = {}
            while not once or any(committed.get(part, 0) < end for part, end in ends.items()):
                try:
                    committed = await self._follow_a_while(consumer, committed)
                except KafkaError as error:
                    self._say(f"Kafka failed ({type(error).__name__}). Trying again.")
                    await asyncio.sleep(RETRY_SECONDS)

    async def _follow_a_while(self, consumer: Any, committed: dict[Any, int]) -> dict[Any, int]:
        deadline = time.monotonic() + _BATCH_SECONDS
        while time.monotonic() < deadline and (fetched := await consumer.getmany(timeout_ms=300)):
            self._add_records(record for records in fetched.values() for record in records)
        self.flush()
        # Deleting a topic deletes its offsets, and positions in the old one mean nothing in the new.
        if lost := [part for part in committed if await consumer.committed(part) is None]:
            await consumer.seek_to_beginning(*lost)
        positions = {part: await consumer.position(part) for part in consumer.assignment()}
        if lost or positions != committed:
            await consumer.commit(positions)
        return positions

    def _add_records(self, records: Iterable[ConsumerRecord]) -> None:
        for record in records:
            self.add(place_of(record), result_in(record.value or b""))
