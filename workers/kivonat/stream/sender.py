"""A command's way to one topic. A record that is too large is refused, and the rest go on."""

import asyncio
from contextlib import AsyncExitStack
from typing import Any

from aiokafka.errors import MessageSizeTooLargeError

from kivonat.errors import Refused
from kivonat.stream import connections
from kivonat.stream.cluster import SMALLEST_RECORD_LIMIT, Cluster
from kivonat.stream.delivery import MAX_WAITING_BYTES, Outbox
from kivonat.stream.wire import Record


class Sender:
    def __init__(self, cluster: Cluster, settings: dict[str, str]) -> None:
        """`settings` are the topic's own, and empty if this user may not read them."""
        self._cluster = cluster
        self._limit = cluster.record_limit(settings)
        self._open = AsyncExitStack()
        self._outbox: Outbox | None = None

    async def send(self, record: Record) -> asyncio.Future[Any] | None:
        """Gives the broker's answer, which is there once `drain` has returned."""
        too_large = f"the record has {record.size:,} bytes, which is over"
        if record.size > self._limit:
            raise Refused("too_large", f"{too_large} the limit of {self._limit:,} on {record.topic}")
        if not self._outbox:
            producer = await self._open.enter_async_context(connections.producer(self._cluster))
            # Kafka holds a batch to the same limit as a record.
            is_tight = self._limit < SMALLEST_RECORD_LIMIT
            self._outbox = Outbox(producer, max_bytes=self._limit if is_tight else MAX_WAITING_BYTES)
        if record.size <= SMALLEST_RECORD_LIMIT:
            return await self._outbox.send(record)

        # The limit may be lower than we know. A rejection spoils the producer, so this record goes alone.
        await self._outbox.drain()
        answer = await self._outbox.send(record)
        try:
            await self._outbox.drain()
        except MessageSizeTooLargeError:
            await self.close()
            raise Refused("too_large", f"{too_large} the max.message.bytes of {record.topic}") from None
        return answer

    async def drain(self) -> None:
        if self._outbox:
            await self._outbox.drain()

    async def close(self) -> None:
        self._outbox = None
        await self._open.aclose()
