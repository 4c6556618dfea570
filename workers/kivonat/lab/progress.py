"""How far a long job is, in plain lines that suit a log as well as a terminal."""

import threading
import time
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import TypeVar

from kivonat.errors import Say

Item = TypeVar("Item")

_SECONDS_BETWEEN_LINES = 10.0


class Progress:
    """The step that a job is at. It is silent outside `shown`."""

    def __init__(self) -> None:
        self._step = ""

    def begin(self, step: str) -> None:
        """An empty step is one that shows its own progress."""
        self._step = step

    def counted(self, items: Iterable[Item], step: str) -> Iterator[Item]:
        total = f" of {len(items):,}" if isinstance(items, Sized) else ""
        for number, item in enumerate(items, 1):
            self._step = f"{step}: {number:,}{total}"
            yield item

    @contextmanager
    def shown(self, say: Say, every: float = _SECONDS_BETWEEN_LINES) -> Iterator[None]:
        """From a thread, since a library may spend minutes in one call."""
        started, finished = time.monotonic(), threading.Event()

        def report() -> None:
            while not finished.wait(every):
                minutes, seconds = divmod(int(time.monotonic() - started), 60)
                if self._step:
                    say(f"[{minutes}:{seconds:02}] {self._step}")

        thread = threading.Thread(target=report, daemon=True)
        thread.start()
        try:
            yield
        finally:
            finished.set()
            thread.join()
