"""The standing of each id, read back from the results topic, and the upkeep of that topic."""

import time
from collections.abc import Callable, Iterable
from contextlib import aclosing
from dataclasses import dataclass, field
from typing import Any

from aiokafka import TopicPartition

from kivonat.stream.cluster import Cluster
from kivonat.stream.delivery import Outbox
from kivonat.stream.reading import batches
from kivonat.stream.versions import STANDING_HEADER, Standing
from kivonat.stream.wire import Record, header, read_header


@dataclass
class _PartitionState:
    """What is known of one partition of the results topic."""

    standings: dict[bytes, Standing] = field(default_factory=dict)
    earliest: dict[bytes, int] = field(default_factory=dict)  # each id's record is at this offset or later
    read_to: int = 0
    own_writes: int = 0  # records that this worker has written past `read_to`
    written_at: float = 0
    amended: set[bytes] = field(default_factory=set)  # ids of which more is known than their headers say
    to_compact: bytes | None = None  # an id whose withdrawn text may be in the open segment


class Ledger:
    def __init__(self, cluster: Cluster, segment_seconds: float) -> None:
        self._cluster = cluster
        self._segment_seconds = segment_seconds
        self._states: dict[int, _PartitionState] = {}
        self._current: set[int] = set()

    def take_over(self, partitions: Iterable[int]) -> None:
        """After a rebalance, another worker may have written to any partition."""
        self._states = {number: self._states.get(number) or _PartitionState() for number in partitions}
        self._current.clear()

    def is_current(self, partition: int) -> bool:
        return partition in self._current

    def standing_of(self, partition: int, key: bytes) -> Standing | None:
        return self._states[partition].standings.get(key)

    def note(self, partition: int, key: bytes, standing: Standing) -> None:
        """Record a standing that this worker is about to write."""
        state = self._states[partition]
        state.own_writes += 1
        state.amended.discard(key)
        _set_standing(state, key, standing, time.time(), state.read_to)

    def amend(self, partition: int, key: bytes, standing: Standing) -> None:
        """A message that is not published may still tell something. The upkeep writes that down."""
        state = self._states[partition]
        if standing != state.standings[key]:
            state.standings[key] = standing
            state.amended.add(key)

    async def published(self, partition: int, key: bytes, outbox: Outbox) -> bytes | None:
        """The result that stands for this id."""
        state = self._states.get(partition)
        if not state or not (held := state.standings.get(key)):
            return None
        await outbox.drain()
        start = {self._topic_partition(partition): state.earliest[key]}
        async with aclosing(batches(self._cluster, start)) as reading:
            async for batch in reading:
                for record in (record for record in reversed(batch) if record.key == key):
                    written = read_header(record.headers, STANDING_HEADER, Standing)
                    if written and (written.rank, written.last_arrival) == (held.rank, held.last_arrival):
                        return bytes(record.value)
        return None

    async def catch_up(self, partition: int, outbox: Outbox, on_progress: Callable[[], None]) -> None:
        await outbox.drain()
        self._current.add(partition)  # first, so that a rebalance while reading is not forgotten
        state = self._states.setdefault(partition, _PartitionState())
        outranked: set[bytes] = set()
        async for batch in batches(self._cluster, {self._topic_partition(partition): state.read_to}):
            on_progress()
            for record in batch:
                state.read_to = record.offset + 1
                if standing := read_header(record.headers, STANDING_HEADER, Standing):
                    held = state.standings.get(record.key)
                    if held and standing.rank < held.rank:
                        outranked.add(record.key)
                    else:
                        outranked.discard(record.key)
                        is_behind = held and record.key in state.amended and standing.rank == held.rank
                        newest = held if held and is_behind else standing
                        _set_standing(state, record.key, newest, record.timestamp / 1000, record.offset)
        state.own_writes = 0
        # A worker that lost its partition may have written an older version late.
        # Compaction keeps the last record, so the version that stands is written again.
        await self._write_again(partition, outranked, outbox)

    async def keep_up(self, reader: Any, outbox: Outbox, on_progress: Callable[[], None]) -> None:
        await outbox.drain()
        ends = await reader.end_offsets(list(map(self._topic_partition, self._states)))
        for place, end in ends.items():
            if (state := self._states.get(place.partition)) is None:
                continue
            if self.is_current(place.partition) and end == state.read_to + state.own_writes:
                state.read_to, state.own_writes = end, 0
            else:
                if end < state.read_to:  # the topic was deleted and made anew
                    state.read_to = 0
                await self.catch_up(place.partition, outbox, on_progress)
                state.read_to = max(state.read_to, end)
            amended, state.amended = state.amended, set()
            await self._write_again(place.partition, amended, outbox)
            # Kafka compacts only closed segments, and only a write closes one.
            if state.to_compact and time.time() - state.written_at > self._segment_seconds:
                await self._write_again(place.partition, {state.to_compact}, outbox)
                state.to_compact = None

    async def _write_again(self, partition: int, keys: set[bytes], outbox: Outbox) -> None:
        state = self._states.get(partition)
        if not keys or not state:
            return
        winners: dict[bytes, Any] = {}
        async for batch in batches(self._cluster, {self._topic_partition(partition): 0}):
            for record in (record for record in batch if record.key in keys):
                written = read_header(record.headers, STANDING_HEADER, Standing)
                if written and written.rank == state.standings[record.key].rank:
                    winners[record.key] = record
        for key, record in winners.items():
            state.own_writes += 1
            headers = [header(STANDING_HEADER, state.standings[key])]
            await outbox.send(Record(record.topic, key, record.value, headers, partition))

    def _topic_partition(self, partition: int) -> Any:
        return TopicPartition(self._cluster.extracts, partition)


def _set_standing(
    state: _PartitionState, key: bytes, standing: Standing, written_at: float, offset: int
) -> None:
    if standing.withdrawn and (held := state.standings.get(key)) and not held.withdrawn:
        state.to_compact = key
    state.standings[key], state.earliest[key], state.written_at = standing, offset, written_at
