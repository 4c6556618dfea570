"""A folder of collected files, with a listing that gives each its fields."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from kivonat.documents.collection.site import FILE_FORMATS, File
from kivonat.documents.collection.state import State
from kivonat.documents.files import COLLECTED_LISTING, COLLECTED_STATE
from kivonat.errors import SetupError
from kivonat.messages import Decision, Withdrawal

_UNSAFE = re.compile(r"[^A-Za-z0-9_-]+")
_LONGEST_NAME = 100


class _Line(msgspec.Struct):
    id: str


class Folder:
    """A row is appended when its file is whole. The rows that it replaces go at the next `tidy`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._listing = path / COLLECTED_LISTING
        self._listing.touch()
        self._ids: set[str] = set()
        self._is_untidy = True  # a killed collector may have left half a line
        self._is_flushed = True
        self.tidy()

    def keep(self, message: Decision | Withdrawal, file: File | None) -> None:
        stem, row = _stem_for(message.id), msgspec.to_builtins(message)
        row["version"] = message.version
        if file:
            self._write(self._path / f"{stem}.{file.format}", [file.data])
            del row["text"]
            row = {"file": f"{stem}.{file.format}"} | row
        with self._listing.open("ab") as listing:
            listing.write(msgspec.json.encode(row) + b"\n")
        for format in FILE_FORMATS:
            if not file or format != file.format:
                (self._path / f"{stem}.{format}").unlink(missing_ok=True)
        self._is_untidy |= message.id in self._ids
        self._is_flushed = False
        self._ids.add(message.id)

    def flush(self) -> None:
        if not self._is_flushed:
            _sync(self._listing)
            _sync(self._path)
            self._is_flushed = True

    def tidy(self) -> None:
        if not self._is_untidy:
            return
        latest: dict[str, int] = {}
        for number, line in enumerate(self._lines()):
            with suppress(msgspec.DecodeError, UnicodeDecodeError):
                latest[msgspec.json.decode(line, type=_Line).id] = number
        standing = set(latest.values())
        self._write(self._listing, (line for number, line in enumerate(self._lines()) if number in standing))
        _sync(self._path)
        self._ids, self._is_untidy = set(latest), False

    def _lines(self) -> Iterator[bytes]:
        with self._listing.open("rb") as listing:
            yield from (line.rstrip() + b"\n" for line in listing)

    def _write(self, path: Path, pieces: Iterable[bytes]) -> None:
        draft = self._path / ".part"
        with draft.open("wb") as file:
            file.writelines(pieces)
        _sync(draft)
        draft.replace(path)


@contextmanager
def collecting_into_folder(path: Path) -> Iterator[tuple[Folder, State]]:
    has_listing = (path / COLLECTED_LISTING).exists()
    if has_listing and not (path / COLLECTED_STATE).exists():
        raise SetupError(
            f"{path} has a {COLLECTED_LISTING} but no collector's state; give --out a new folder"
        )
    with closing(State(path / COLLECTED_STATE, "a folder")) as state:
        if not has_listing:  # the folder was emptied, but for its hidden files
            state.forget()
        yield Folder(path), state


def _stem_for(id: str) -> str:
    """The id is the server's, so it is a file's name only if it can mean nothing else."""
    stem = _UNSAFE.sub("-", id)[:_LONGEST_NAME].strip("-_")
    return id if stem == id else f"{stem or 'id'}.{hashlib.sha256(id.encode()).hexdigest()[:16]}"


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
