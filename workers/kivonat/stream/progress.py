"""How far a worker has safely got in each of its partitions."""

import time
from collections import defaultdict
from typing import Any


class Progress:
    """An offset may be committed once every record fetched before it has its output on the broker.

    This holds across the gaps that transactions leave, and for a record that Faust drops in a rebalance.
    """

    def __init__(self) -> None:
        self._waiting: dict[Any, dict[int, int]] = defaultdict(dict)  # by partition and offset: bytes
        self._positions: dict[Any, int] = {}
        self._ends: dict[Any, int] = {}
        self.waiting_bytes = 0
        self.moved_at = time.monotonic()

    def start_again(self) -> None:
        """The consumer goes back to the committed offsets."""
        self._waiting, self._positions, self._ends = defaultdict(dict), {}, {}
        self.waiting_bytes = 0

    def fetched(self, partition: Any, offset: int, size: int) -> None:
        if not self.lag():
            self.move()
        self.waiting_bytes += size - self._waiting[partition].get(offset, 0)
        self._waiting[partition][offset] = size
        self._positions[partition] = offset + 1

    def reached(self, positions: dict[Any, int]) -> None:
        """Every record before these offsets has been reported as fetched."""
        self._positions |= positions

    def saw_ends(self, ends: dict[Any, int]) -> None:
        if not self.lag():
            self.move()
        self._ends = ends

    def finish(self, partition: Any, offset: int) -> None:
        self.waiting_bytes -= self._waiting[partition].pop(offset, 0)
        self.move()

    def move(self) -> None:
        self.moved_at = time.monotonic()

    def safe_offsets(self) -> dict[Any, int]:
        return {part: min(self._waiting[part], default=at) for part, at in self._positions.items()}

    def lag(self) -> int:
        """Records waiting here or on the broker. The metrics thread calls this too, hence the copies."""
        positions = self._positions.copy()
        unfetched = (max(0, end - positions.get(part, end)) for part, end in self._ends.copy().items())
        return sum(map(len, list(self._waiting.values()))) + sum(unfetched)

    def stalled_seconds(self) -> float:
        return time.monotonic() - self.moved_at if self.lag() else 0
