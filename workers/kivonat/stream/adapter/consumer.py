"""Faust's Kafka consumer, changed where its defaults would lose a record or hold too many.

It reads committed transactions only, bounds its buffer in bytes, and commits by `Progress`.
"""

import asyncio
import time
from collections.abc import Callable
from typing import Any, NoReturn

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.errors import KafkaError
from faust.transport.drivers import aiokafka as driver

from kivonat.stream.adapter.aiokafka_internals import committed_offsets, group_error
from kivonat.stream.denial import denial_in
from kivonat.stream.progress import Progress

# A killed worker's partitions wait this long for another. Faust's default is a minute.
SESSION_SECONDS = 8
_MAX_WAITING_BYTES = 8 * 2**20
_ANSWER_SECONDS = 5
_MAX_ANSWERS_WITHOUT_OFFSETS = 2


class OffsetsLost(Exception):
    """The group's offsets are gone, as they are when a topic is deleted."""


class _Thread(driver.AIOKafkaConsumerThread):
    def _create_worker_consumer(self, transport: Any) -> Any:
        """Faust reads aborted transactions too, unless it is in its `exactly_once` mode, which is not safe.

        It also has no setting that limits the bytes of a whole fetch.
        """
        return AIOKafkaConsumer(
            **transport.app.cluster.connection(),
            group_id=self.app.conf.id,
            enable_auto_commit=False,
            auto_offset_reset="earliest",
            isolation_level="read_committed",
            session_timeout_ms=SESSION_SECONDS * 1000,
            heartbeat_interval_ms=1000,
            rebalance_timeout_ms=60_000,
            max_poll_interval_ms=3_600_000,
            metadata_max_age_ms=15_000,
            fetch_max_bytes=4 * 2**20,
            check_crcs=False,
        )


class Consumer(driver.Consumer):
    progress: Progress
    abort: Callable[[BaseException], NoReturn]

    def __init__(self, transport: Any, *arguments: Any, **options: Any) -> None:
        super().__init__(transport, *arguments, **options)
        self.progress, self.abort = transport.app.progress, transport.app.abort
        self._committed: dict[Any, int] = {}
        self._committing = asyncio.Lock()
        self._positions_at = 0.0
        self._answers_without_offsets = self._seeks = 0

    def _new_consumer_thread(self) -> Any:
        """Faust has no setting for the class of the thread."""
        return _Thread(self, loop=self.loop, beacon=self.beacon)

    async def _in_thread(self, call: Callable[[Any], Any]) -> Any:
        """Run a call on aiokafka's consumer, which Faust hides in a thread with its own event loop.

        A call that fails for now, or takes long, gives None.
        """

        async def run() -> Any:
            try:
                return await asyncio.wait_for(call(self._thread._ensure_consumer()), _ANSWER_SECONDS)
            except (KafkaError, TimeoutError) as error:
                if denial_in(error):
                    self.abort(error)
                return None

        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(run(), self._thread.thread_loop))

    async def _getmany(self, active_partitions: Any, timeout: float) -> Any:
        """Tell `Progress` of every record, and pause while too many bytes wait.

        Faust's own buffer counts records, whatever their size.
        """
        if self.progress.waiting_bytes > _MAX_WAITING_BYTES:
            await asyncio.sleep(0.02)
            return {}
        seeks, positions = self._seeks, None
        fetched = await super()._getmany(active_partitions, timeout)
        if self.flow_active and time.monotonic() > self._positions_at + 1:
            self._positions_at = time.monotonic()
            positions = await self._in_thread(_positions)
        if seeks != self._seeks:
            # There is no telling whether these came before the seek or after it.
            await self.perform_seek()
            return {}
        for partition, records in fetched.items():
            for record in records:
                self.progress.fetched(tuple(partition), record.offset, len(record.value or b""))
        self.progress.reached(positions or {})
        return fetched

    async def perform_seek(self) -> None:
        """Go back to the committed offsets.

        Faust skips any record below the offset that it last read, so that is forgotten too.
        Otherwise the first records of a topic that was made anew would be lost.
        """
        async with self._committing:
            self._seeks += 1
            self.progress.start_again()
            self._committed.clear()
            await super().perform_seek()
            if not await self._in_thread(_rewind_unread):
                self.abort(ConnectionError())
            self._read_offset.clear()
            self.progress.start_again()
            self._seeks += 1

    async def _add_gap(self, tp: Any, offset_from: int, offset_to: int) -> None:
        """Faust stores the gaps between offsets for its own commit, which never runs to clear them."""

    async def force_commit(self, topics: Any = None, start_new_transaction: bool = True) -> bool:
        """Commit what `Progress` says is safe.

        Faust's own commit passes an unfinished record once a later one is acknowledged, and crosses
        only one of the gaps that transactions leave. Its lists of acknowledgements would only grow.
        """
        self._acked.clear()
        self._acked_index.clear()
        async with self._committing:
            stored = await self._in_thread(committed_offsets)
            if stored is None:
                return False
            if any(partition in self._committed and found is None for partition, found in stored.items()):
                # A broker that has just started may not have loaded them yet.
                self._answers_without_offsets += 1
                if self._answers_without_offsets > _MAX_ANSWERS_WITHOUT_OFFSETS:
                    self.abort(OffsetsLost())
                return False
            self._answers_without_offsets = 0
            # An idle partition is committed too, at first: only a stored offset can be seen to go missing.
            offsets = self.progress.safe_offsets()
            moved = {
                part: at for part, at in offsets.items() if part in stored and at != self._committed.get(part)
            }
            return await self._store({part: (at, _kept_note(stored[part], at)) for part, at in moved.items()})

    async def _store(self, offsets: dict[Any, tuple[int, str]]) -> bool:
        async def commit(consumer: Any) -> bool:
            await consumer.commit({TopicPartition(*part): offset for part, offset in offsets.items()})
            return True

        if offsets and not await self._in_thread(commit):
            return False
        self._committed |= {partition: offset for partition, (offset, _) in offsets.items()}
        return True

    async def read_note(self, partition: Any) -> str:
        """What was noted with the partition's last commit."""
        while (stored := await self._in_thread(committed_offsets)) is None:
            await asyncio.sleep(0.1)
        return str(found.metadata) if (found := stored.get(partition)) else ""

    async def write_note(self, partition: Any, note: str) -> None:
        """Note something that outlasts this process, until the partition's next progress."""
        await self.force_commit()
        async with self._committing:
            if found := (await self._in_thread(committed_offsets) or {}).get(partition):
                await self._store({partition: (found.offset, note)})

    def raise_group_error(self) -> None:
        """Faust does not fetch until it has joined the group, so it would never hear why it cannot."""
        if self._thread._consumer and (error := group_error(self._thread._consumer)):
            raise error

    async def read_end_offsets(self) -> None:
        ends = await self._in_thread(lambda consumer: consumer.end_offsets(list(consumer.assignment())))
        if ends is not None:
            self.progress.saw_ends({tuple(partition): end for partition, end in ends.items()})


class Transport(driver.Transport):
    Consumer = Consumer


def _kept_note(stored: Any, offset: int) -> str:
    return str(stored.metadata) if stored and stored.offset == offset else ""


async def _positions(consumer: Any) -> dict[Any, int]:
    return {tuple(partition): await consumer.position(partition) for partition in consumer.assignment()}


async def _rewind_unread(consumer: Any) -> bool:
    """aiokafka leaves a partition where it is if its committed offset is 0, or there is none."""
    for partition, found in (await committed_offsets(consumer)).items():
        if not found or not found.offset:
            consumer.seek(TopicPartition(*partition), 0)
    return True
