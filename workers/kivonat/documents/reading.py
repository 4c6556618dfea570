"""The ways in. Bad input is yielded as Refused, never raised, so that a batch goes on."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from kivonat.documents.document import Document, Item, binary_format
from kivonat.documents.files import STANDARD_INPUT, Ids, files_under, name_of, stem_of, unreadable
from kivonat.documents.json_rows import Row, is_json, rows_of
from kivonat.documents.limits import MAX_BYTES, too_many_bytes
from kivonat.errors import OnRefusal, Refused
from kivonat.messages import parse_input

_HEAD_BYTES = 1024

Value = TypeVar("Value")


def read_paths(paths: Iterable[Path], default_version: int = 1) -> Iterator[Item]:
    """Every decision and withdrawal in these files and folders, in order. `-` is standard input."""
    return map(to_item, scan_paths(paths, default_version))


def read_bytes(name: str, data: bytes) -> Iterator[Item]:
    """Every decision and withdrawal in an upload."""
    origin = name_of(name)
    return map(to_item, _scan(origin, io.BytesIO(data), lambda: stem_of(origin)))


def read_rows(path: Path) -> Iterator[Row]:
    """The objects of a JSON or JSON Lines file, whatever their fields."""
    try:
        with _open(path) as file:
            yield from rows_of(_origin(path), *_peek(file))
    except OSError as error:
        yield Row(_origin(path), unreadable(error))


def parsed_rows(
    paths: Iterable[Path], parse: Callable[[str, dict[str, Any]], Value], on_refusal: OnRefusal
) -> Iterator[Value]:
    """What `parse` makes of each row, given its origin. A refused row is reported, and the rest go on."""
    for origin, row in (row for path in paths for row in read_rows(path)):
        try:
            if isinstance(row, Refused):
                raise row
            value = parse(origin, row)
        except Refused as refusal:
            on_refusal(origin, refusal)
        else:
            yield value


def scan_paths(paths: Iterable[Path], default_version: int = 1) -> Iterator[Item | Document]:
    """The cheap half of `read_paths`; `to_item` is the other half, and may run in another process."""
    ids = Ids()
    for path, problem in (found for given in paths for found in files_under(Path(given))):
        if problem:
            yield Item(_origin(path), problem)
            continue
        try:
            with _open(path) as file:
                yield from _scan(_origin(path), file, partial(ids.of, path), default_version)
        except OSError as error:
            yield Item(_origin(path), unreadable(error))


def to_item(scanned: Item | Document) -> Item:
    return scanned.read() if isinstance(scanned, Document) else scanned


def _scan(
    origin: str, file: BinaryIO, take_id: Callable[[], str], default_version: int = 1
) -> Iterator[Item | Document]:
    head, stream = _peek(file)
    if is_json(origin, head) and not binary_format(head):
        yield from (_message_of(row, default_version) for row in rows_of(origin, head, stream))
        return
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        yield Item(origin, too_many_bytes("file"))
    else:
        yield Document(origin, take_id(), data, default_version)


def _message_of(row: Row, default_version: int) -> Item:
    if isinstance(row.content, Refused):
        return Item(row.origin, row.content)
    try:
        return Item(row.origin, parse_input(row.content, default_version))
    except Refused as refusal:
        return Item(row.origin, refusal)


def _open(path: Path) -> BinaryIO:
    return open(sys.stdin.fileno(), "rb", closefd=False) if path == STANDARD_INPUT else path.open("rb")


def _origin(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else name_of(path)


def _peek(file: BinaryIO) -> tuple[bytes, io.BufferedReader]:
    """The first bytes, and a stream that still begins with them: a pipe cannot seek."""
    head = file.read(_HEAD_BYTES)
    return head, io.BufferedReader(_Rejoined(head, file), 1 << 16)


class _Rejoined(io.RawIOBase):
    def __init__(self, head: bytes, rest: Any) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._head.readinto(buffer) or int(self._rest.readinto1(buffer))
