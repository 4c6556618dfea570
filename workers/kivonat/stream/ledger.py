"""The standing of each id, read back from the results topic, and the upkeep of that topic."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from aiokafka import TopicPartition

from kivonat.stream.cluster import Cluster
from kivonat.stream.delivery import Outbox
from kivonat.stream.reading import batches
from kivonat.stream.versions import STANDING_HEADER, Standing
from kivonat.stream.wire import Record, header, read_header


@dataclass
class _Page:
    """One partition."""

    standings: dict[bytes, Standing] = field(default_factory=dict)
    read_to: int = 0
    own_writes: int = 0  # since then
    written_at: float = 0
    amended: set[bytes] = field(default_factory=set)  # ids of which more is known than their headers say
    lingering: bytes | None = None  # an id whose withdrawn text may be in the open segment


class Ledger:
    def __init__(self, cluster: Cluster, segment_seconds: float) -> None:
        self._cluster = cluster
        self._segment_seconds = segment_seconds
        self._pages: dict[int, _Page] = {}
        self._current: set[int] = set()

    def take_over(self, partitions: Iterable[int]) -> None:
        """After a rebalance, another worker may have written to any partition."""
        self._pages = {number: self._pages.get(number) or _Page() for number in partitions}
        self._current.clear()

    def is_current(self, partition: int) -> bool:
        return partition in self._current

    def standing_of(self, partition: int, key: bytes) -> Standing | None:
        return self._pages[partition].standings.get(key)

    def note(self, partition: int, key: bytes, standing: Standing) -> None:
        """This worker is about to write it."""
        page = self._pages[partition]
        page.own_writes += 1
        page.amended.discard(key)
        _enter(page, key, standing, time.time())

    def amend(self, partition: int, key: bytes, standing: Standing) -> None:
        """A message that is not published may still tell something. The upkeep writes that down."""
        page = self._pages[partition]
        if standing != page.standings[key]:
            page.standings[key] = standing
            page.amended.add(key)

    async def catch_up(self, partition: int, outbox: Outbox, on_progress: Callable[[], None]) -> None:
        await outbox.drain()
        self._current.add(partition)  # first, so that a rebalance while reading is not forgotten
        page = self._pages.setdefault(partition, _Page())
        outranked: set[bytes] = set()
        async for batch in batches(self._cluster, {self._place(partition): page.read_to}):
            on_progress()
            for record in batch:
                page.read_to = record.offset + 1
                if standing := read_header(record.headers, STANDING_HEADER, Standing):
                    held = page.standings.get(record.key)
                    if held and standing.rank < held.rank:
                        outranked.add(record.key)
                    else:
                        outranked.discard(record.key)
                        is_behind = held and record.key in page.amended and standing.rank == held.rank
                        _enter(
                            page,
                            record.key,
                            held if held and is_behind else standing,
                            record.timestamp / 1000,
                        )
        page.own_writes = 0
        # Someone cut off has written late. Compaction keeps the last record, so the winner goes last.
        await self._write_again(partition, outranked, outbox)

    async def keep_up(self, reader: Any, outbox: Outbox, on_progress: Callable[[], None]) -> None:
        await outbox.drain()
        ends = await reader.end_offsets(list(map(self._place, self._pages)))
        for place, end in ends.items():
            if (page := self._pages.get(place.partition)) is None:
                continue
            if self.is_current(place.partition) and end == page.read_to + page.own_writes:
                page.read_to, page.own_writes = end, 0
            else:
                page.read_to *= end >= page.read_to  # the topic may have been made anew
                await self.catch_up(place.partition, outbox, on_progress)
                page.read_to = max(page.read_to, end)
            amended, page.amended = page.amended, set()
            await self._write_again(place.partition, amended, outbox)
            # Kafka compacts only closed segments, and only a write closes one.
            if page.lingering and time.time() - page.written_at > self._segment_seconds:
                await self._write_again(place.partition, {page.lingering}, outbox)
                page.lingering = None

    async def _write_again(self, partition: int, keys: set[bytes], outbox: Outbox) -> None:
        page = self._pages.get(partition)
        if not keys or not page:
            return
        winners: dict[bytes, Any] = {}
        async for batch in batches(self._cluster, {self._place(partition): 0}):
            for record in (record for record in batch if record.key in keys):
                written = read_header(record.headers, STANDING_HEADER, Standing)
                if written and written.rank == page.standings[record.key].rank:
                    winners[record.key] = record
        for key, record in winners.items():
            page.own_writes += 1
            headers = [header(STANDING_HEADER, page.standings[key])]
            await outbox.send(Record(record.topic, key, record.value, headers, partition))

    def _place(self, partition: int) -> Any:
        return TopicPartition(self._cluster.extracts, partition)


def _enter(page: _Page, key: bytes, standing: Standing, written_at: float) -> None:
    if standing.withdrawn and (held := page.standings.get(key)) and not held.withdrawn:
        page.lingering = key
    page.standings[key], page.written_at = standing, written_at
