"""Keeping an index up with the results topic."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from aiokafka.errors import KafkaError

from kivonat.errors import SetupError
from kivonat.search.backend import Say
from kivonat.search.health import Health
from kivonat.search.indexer import Indexer
from kivonat.search.records import from_topic
from kivonat.search.retry import RETRY_SECONDS
from kivonat.stream import connections
from kivonat.stream.cluster import Cluster
from kivonat.stream.denial import denial_in
from kivonat.stream.reading import partitions_of
from kivonat.stream.results import place_of

_BATCH_SECONDS = 2
# Each commit makes a segment that is merged again and again, so a backlog is read in longer batches.
_FAR_BEHIND, _BATCH_SECONDS_WHEN_FAR_BEHIND = 1000, 20


class Follower:
    def __init__(self, indexer: Indexer, cluster: Cluster, health: Health, say: Say) -> None:
        self._indexer, self._cluster, self._health, self._say = indexer, cluster, health, say

    async def wait_for_topic(self) -> None:
        said = None
        while True:
            try:
                await partitions_of(self._cluster, self._cluster.extracts)
                return
            except (SetupError, KafkaError) as error:
                if denial := denial_in(error):
                    raise denial from None
                if said is not type(error):
                    self._say(f"{error}. Waiting for it.")
                said = type(error)
            await asyncio.sleep(RETRY_SECONDS)

    async def catch_up(self) -> None:
        """To the topic's present end."""
        while not await self._follow(once=True):
            pass

    async def keep_up(self) -> None:
        while True:
            with suppress(connections.NoBroker):
                await self._follow(once=False)
            await self.wait_for_topic()

    async def _follow(self, *, once: bool) -> bool:
        """False if another process has rebuilt the index meanwhile.

        The consumer group is named after the index, so a new or rebuilt one starts from the beginning.
        """
        identity, asked_at = self._identity(), time.monotonic()
        partitions = await partitions_of(self._cluster, self._cluster.extracts)
        try:
            async with connections.consumer(self._cluster, self._group_of(identity)) as consumer:
                consumer.assign(partitions)
                ends = await consumer.end_offsets(partitions)
                self._health.reached({part: await consumer.committed(part) or 0 for part in partitions})
                committed: dict[Any, int] = {}
                while not once or any(committed.get(part, 0) < end for part, end in ends.items()):
                    committed = await self._try_a_while(consumer, committed)
                    if time.monotonic() > asked_at + _BATCH_SECONDS:
                        if self._identity() != identity:
                            return False
                        asked_at = time.monotonic()
        except KafkaError as error:
            raise connections.NoBroker(f"Kafka failed: {error}") from None
        return self._identity() == identity

    def _identity(self) -> str:
        return self._indexer.retry(lambda: self._indexer.index.identity)

    def _group_of(self, identity: str) -> str:
        return self._cluster.group_of(f"index-{identity}")

    async def _try_a_while(self, consumer: Any, committed: dict[Any, int]) -> dict[Any, int]:
        try:
            return await self._follow_a_while(consumer, committed)
        except KafkaError as error:
            if denial := denial_in(error):
                raise denial from None
            self._say(f"Kafka failed ({type(error).__name__}). Trying again.")
            await asyncio.sleep(RETRY_SECONDS)
            return committed

    async def _follow_a_while(self, consumer: Any, committed: dict[Any, int]) -> dict[Any, int]:
        started, seconds = time.monotonic(), _BATCH_SECONDS
        while time.monotonic() < started + seconds and (fetched := await consumer.getmany(timeout_ms=300)):
            for records in fetched.values():
                for record in records:
                    self._indexer.add(place_of(record), from_topic(record))
            waiting = sum((consumer.highwater(part) or 0) - got[-1].offset for part, got in fetched.items())
            seconds = _BATCH_SECONDS_WHEN_FAR_BEHIND if waiting > _FAR_BEHIND else _BATCH_SECONDS
        self._indexer.flush()
        # Deleting a topic deletes its offsets, and positions in the old one mean nothing in the new.
        if lost := [part for part in committed if await consumer.committed(part) is None]:
            await consumer.seek_to_beginning(*lost)
        positions = {part: await consumer.position(part) for part in consumer.assignment()}
        if lost or positions != committed:
            await consumer.commit(positions)
        self._health.reached(positions)
        return positions
