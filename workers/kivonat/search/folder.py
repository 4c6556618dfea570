"""The embedded index's folder. A rebuild fills a new generation in it, and one rename makes that current."""

import fcntl
import os
import shutil
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from kivonat.errors import SetupError
from kivonat.models.vectors import Floats
from kivonat.search.backend import FACETS, Busy, Damaged, Entry, Found, NoIndex, Query, Rank, Value
from kivonat.search.embedded import STORE, TERMS, Generation, explaining

# Names the current generation's folder. Without it, the first generation lies in the folder itself.
_POINTER = "current"
_PREFIX = "generation-"
_RENEWAL_LOCK = "renewal.lock"
_LOCK_SECONDS = 2  # the pages hold the lock for a moment, to write an edit


def _locks(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def turn_to_renew(folder: Path) -> Iterator[None]:
    """Commands that start together take turns, so the first rebuilds the index and the others wait."""
    with explaining(folder):
        lock = (folder / _RENEWAL_LOCK).open("a")
    with lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


class EmbeddedIndex:
    def __init__(self, folder: Path, *, to_write: bool, rebuild: bool) -> None:
        self._folder, self._to_write = folder, to_write
        self._switching = threading.Lock()
        self._lock: int | None = None
        try:
            with explaining(folder):
                self._open(rebuild)
        except BaseException:
            self._unlock()
            raise

    def _open(self, rebuild: bool) -> None:
        folder = self._folder
        exists = (folder / STORE).exists() or (folder / _POINTER).exists()
        if not exists and not self._to_write:
            raise NoIndex(f"there is no index in {folder}; make one with `kivonat index`")
        if not exists and (folder.is_file() or (folder.exists() and any(folder.iterdir()))):
            raise SetupError(f"{folder} exists and is not an index; give --index a new folder")
        if self._to_write:
            self._take_lock()
        path = self._current_path()
        if rebuild and exists:
            with suppress(Damaged):  # a rebuild is the cure for that, but not for a newer format
                Generation(path, to_write=True).close()
            path = folder / f"{_PREFIX}{uuid.uuid4().hex[:12]}"
        self._generation = Generation(path, to_write=self._to_write)

    def _take_lock(self) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = os.open(self._folder, os.O_RDONLY)
        deadline = time.monotonic() + _LOCK_SECONDS
        while not _locks(self._lock):
            if time.monotonic() > deadline:
                raise Busy(f"another indexer is writing to {self._folder}")
            time.sleep(0.05)
        self._erase_all_but_current()  # what a killed rebuild left

    def _unlock(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _current_path(self) -> Path:
        try:
            return self._folder / (self._folder / _POINTER).read_text("ascii")
        except FileNotFoundError:
            return self._folder

    def _erase_all_but_current(self) -> None:
        current = self._current_path()
        if not (current / STORE).exists():
            return
        for path in self._folder.glob(f"{_PREFIX}*"):
            if path != current:
                shutil.rmtree(path, ignore_errors=True)
        if current != self._folder:
            shutil.rmtree(self._folder / TERMS, ignore_errors=True)
            for path in self._folder.glob(f"{STORE}*"):
                path.unlink()

    def _using(self, action: Callable[[Generation], Value]) -> Value:
        """A reader moves to the current generation, also when a rebuild erases the old one under it."""
        while True:
            path = self._current_path()
            try:
                with explaining(self._folder):
                    with self._switching:
                        if not self._to_write and self._generation.folder != path:
                            self._generation = Generation(path, to_write=False)
                    return action(self._generation)
            except SetupError:
                if self._current_path() == path:
                    raise

    def promote(self) -> None:
        with explaining(self._folder):
            if self._generation.folder == self._current_path():
                return
            draft = self._generation.folder / _POINTER
            with draft.open("w", encoding="ascii") as file:
                file.write(self._generation.folder.name)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._folder / _POINTER)
            assert self._lock is not None
            os.fsync(self._lock)  # the rename must be on the disk before the old files go
            self._erase_all_but_current()

    @property
    def identity(self) -> str:
        return self._using(lambda each: each.identity)

    @property
    def format(self) -> int:
        return self._using(lambda each: each.format)

    @property
    def stamps(self) -> dict[str, str]:
        return self._using(lambda each: each.stamps)

    def entries(self) -> Iterator[Entry]:
        with explaining(self._folder):
            yield from self._using(lambda each: each.entries())

    def write(self, entries: Sequence[Entry]) -> dict[str, str]:
        return self._using(lambda each: each.write(entries))

    def ranks(self, ids: Sequence[str]) -> dict[str, Rank]:
        return self._using(lambda each: each.ranks(ids))

    def stored(self, ids: Sequence[str]) -> dict[str, bytes]:
        return self._using(lambda each: each.stored(ids))

    def search(self, query: Query, limit: int, offset: int = 0, *, by_date: bool = False) -> Found:
        return self._using(lambda each: each.search(query, limit, offset, by_date=by_date))

    def nearest(self, vector: Floats, language: str, limit: int) -> list[tuple[str, float]]:
        return self._using(lambda each: each.nearest(vector, language, limit))

    def facets(self, query: Query, names: Sequence[str] = FACETS) -> dict[str, dict[str, int]]:
        return self._using(lambda each: each.facets(query, names))

    def frequencies(self, field: str, terms: Sequence[str]) -> list[int]:
        return self._using(lambda each: each.frequencies(field, terms))

    def close(self) -> None:
        try:
            with explaining(self._folder):
                self._generation.close()
        finally:
            if self._lock is not None:
                self._erase_all_but_current()
            self._unlock()
