"""Sending many records at once, and acknowledging each input only when the broker has its output."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from kivonat.stream.wire import Record

_MAX_RECORDS = 256
MAX_WAITING_BYTES = 16 * 2**20
_PAUSE_SECONDS, _LONGEST_RUN_SECONDS = 0.005, 0.5

Acknowledge = Callable[[], object]


class Outbox:
    """Acknowledges in input order: Faust commits past a hole once a later record is acknowledged."""

    def __init__(
        self,
        producer: Any,
        on_failure: Callable[[BaseException], None] | None = None,
        max_bytes: int = MAX_WAITING_BYTES,
    ) -> None:
        self._producer = producer
        self._max_bytes = max_bytes
        self._on_failure = on_failure
        self._waiting: deque[tuple[asyncio.Future[Any] | None, int, Acknowledge | None]] = deque()
        self._bytes = 0
        self._held: deque[tuple[Record | None, Acknowledge]] = deque()
        self._has_held = asyncio.Event()

    def hold(self, record: Record | None, acknowledge: Acknowledge) -> None:
        """Keep it for `send_held`. A request costs far more than a record, here, in Kafka and in the next
        worker, so a backlog goes in long runs."""
        self._held.append((record, acknowledge))
        self._has_held.set()

    async def end_of_run(self) -> None:
        """Returns when records have stopped coming, or have been held for long enough."""
        await self._has_held.wait()
        deadline, count = time.monotonic() + _LONGEST_RUN_SECONDS, 0
        while len(self._held) > count and time.monotonic() < deadline:
            count = len(self._held)
            await asyncio.sleep(_PAUSE_SECONDS)

    async def send_held(self) -> None:
        while self._held:
            await self._send(*self._held.popleft())
        self._has_held.clear()

    async def send(self, record: Record) -> asyncio.Future[Any] | None:
        await self.send_held()
        return await self._send(record, None)

    async def _send(
        self, record: Record | None, acknowledge: Acknowledge | None
    ) -> asyncio.Future[Any] | None:
        size = record.size if record else 0
        while self._waiting and (len(self._waiting) >= _MAX_RECORDS or self._bytes + size > self._max_bytes):
            await self._wait_for_oldest()
        answer = None
        if record:
            answer = await self._producer.send(
                record.topic, record.value, record.key, record.partition, headers=record.headers
            )
            answer.add_done_callback(lambda _: self._release())
        self._waiting.append((answer, size, acknowledge))
        self._bytes += size
        self._release()
        return answer

    async def drain(self) -> None:
        await self.send_held()
        while self._waiting:
            await self._wait_for_oldest()

    async def _wait_for_oldest(self) -> None:
        if answer := self._waiting[0][0]:
            await asyncio.shield(answer)
        self._release()

    def _release(self) -> None:
        while self._waiting:
            answer, size, acknowledge = self._waiting[0]
            if answer and not answer.done():
                return
            if answer and (error := asyncio.CancelledError() if answer.cancelled() else answer.exception()):
                # It stays first in line, so nothing behind it is ever acknowledged.
                if self._on_failure:
                    self._on_failure(error)
                return
            self._waiting.popleft()
            self._bytes -= size
            if acknowledge:
                acknowledge()
