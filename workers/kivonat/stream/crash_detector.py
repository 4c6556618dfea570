"""Finding a record that kills the worker's process, from notes kept with the group's offsets.

A worker notes `started` before its first record of a partition, and progress wipes the note. One that finds
the note still there takes the next records singly, and notes each while it works on it. A record that is
found noted twice in a row is the killer.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from kivonat.stream.adapter.consumer import Consumer
from kivonat.stream.delivery import Outbox

_STARTED = "started"
# More than a worker handles of one partition between two commits.
_CAREFUL_RECORDS = 500


class CrashDetector:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._careful: dict[Any, int] = {}  # by partition: how many more records to take singly
        self._notes: dict[Any, str] = {}

    def start_again(self) -> None:
        self._careful.clear()

    @asynccontextmanager
    async def watch(self, consumer: Consumer, partition: Any, offset: int) -> AsyncIterator[bool]:
        """Gives whether this record has been seen to kill a worker."""
        if partition not in self._careful:
            note = self._notes[partition] = await consumer.read_note(partition)
            self._careful[partition] = _CAREFUL_RECORDS if note else 0
            if not note:
                await consumer.write_note(partition, _STARTED)
        # Once may be chance: an outage or a rebalance can keep a note from being wiped.
        once, twice = f"trying {offset}", f"trying {offset} again"
        is_killer = self._notes[partition] == twice
        if is_killer or not self._careful[partition]:
            yield is_killer
            return
        self._careful[partition] -= 1
        await self._outbox.drain()
        await consumer.write_note(partition, twice if self._notes[partition] == once else once)
        try:
            yield False
        except MemoryError:
            raise
        except Exception:
            await consumer.write_note(partition, "")  # the fault is not the record's
            raise
        await consumer.write_note(partition, _STARTED)
