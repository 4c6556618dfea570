"""The ways in. Bad input is yielded as Refused, never raised, so that a batch goes on."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeVar

from msgspec.structs import replace

from kivonat.documents.document import Document, Item, binary_format
from kivonat.documents.files import (
    COLLECTED_LISTING,
    COLLECTED_STATE,
    STANDARD_INPUT,
    Ids,
    files_under,
    name_of,
    stem_of,
    unreadable,
)
from kivonat.documents.json_rows import Row, is_json, rows_of
from kivonat.documents.limits import MAX_BYTES, too_many_bytes
from kivonat.documents.listing import Entry, Listing
from kivonat.documents.listing_file import json_records, table_records
from kivonat.documents.rows import json_items, table_items
from kivonat.documents.sheets import is_spreadsheet
from kivonat.errors import OnRefusal, Refused, Say, SetupError
from kivonat.messages import Decision

_HEAD_BYTES = 1024

Value = TypeVar("Value")


class Unread(NamedTuple):
    """A file whose text is still to be taken out, with the fields that a listing gave it."""

    document: Document
    listed: Decision | None = None

    def read(self) -> Item:
        item = self.document.read()
        if self.listed and isinstance(item.content, Decision):
            return Item(item.origin, replace(self.listed, text=item.content.text))
        return item


def keep_quiet(note: str) -> None:
    pass


def read_paths(
    paths: Iterable[Path], default_version: int = 1, listing: Path | None = None, say: Say = keep_quiet
) -> Iterator[Item]:
    """Every decision and withdrawal in these files and folders, in order. `-` is standard input.

    Raises SetupError at once if the listing cannot be read. `say` is told what was ignored.
    """
    return map(to_item, scan_paths(paths, default_version, listing, say))


def read_bytes(name: str, data: bytes) -> Iterator[Item]:
    """Every decision and withdrawal in an upload."""
    origin = name_of(name)
    return map(to_item, _scan(origin, io.BytesIO(data), lambda: stem_of(origin), None, 1, keep_quiet))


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


def scan_paths(
    paths: Iterable[Path], default_version: int = 1, listing: Path | None = None, say: Say = keep_quiet
) -> Iterator[Item | Unread]:
    """The cheap half of `read_paths`; `to_item` is the other half, and may run in another process."""
    ids = Ids()
    entries = entries_of(paths, default_version, listing, say)
    return (scanned for entry in entries for scanned in scan_entry(entry, ids, default_version, say))


def to_item(scanned: Item | Unread) -> Item:
    return scanned.read() if isinstance(scanned, Unread) else scanned


def entries_of(
    paths: Iterable[Path], default_version: int, listing: Path | None, say: Say
) -> Iterator[Entry | Item]:
    """The files to read, and what is known without reading one."""
    given = list(map(Path, paths))
    if listing:
        return _read_listing(listing, default_version, say).applied_to(given)
    return chain.from_iterable([_entries_under(path, default_version, say) for path in given])


def scan_entry(entry: Entry | Item, ids: Ids, default_version: int, say: Say) -> Iterator[Item | Unread]:
    if isinstance(entry, Item):
        yield entry
        return
    origin = _origin(entry.path)
    try:
        with _open(entry.path) as file:
            yield from _scan(origin, file, partial(ids.of, entry.path), entry.listed, default_version, say)
    except OSError as error:
        yield Item(origin, unreadable(error))


def _entries_under(path: Path, default_version: int, say: Say) -> Iterator[Entry | Item]:
    # Without their listing, collected files would lose their versions and notices.
    if os.path.isfile(path / COLLECTED_STATE):  # noqa: PTH113 (Path.is_file may raise)
        return entries_of([path], default_version, path / COLLECTED_LISTING, say)
    return (Item(_origin(file), problem) if problem else Entry(file) for file, problem in files_under(path))


def _read_listing(path: Path, default_version: int, say: Say) -> Listing:
    origin = _origin(path)
    try:
        with _open(path) as file:
            head, stream = _peek(file)
            if not head:
                raise Refused("not_a_decision", "the file is empty")
            if _holds_json(origin, head):
                records = json_records(origin, rows_of(origin, head, stream), say)
            else:
                records = table_records(origin, _whole(stream), say)
    except (OSError, Refused) as error:
        cause = unreadable(error) if isinstance(error, OSError) else error
        raise SetupError(f"cannot use the listing {origin}: {cause}") from None
    return Listing(path, records, default_version, say)


def _scan(
    origin: str,
    file: BinaryIO,
    take_id: Callable[[], str],
    listed: Decision | Refused | None,
    default_version: int,
    say: Say,
) -> Iterator[Item | Unread]:
    head, stream = _peek(file)
    try:
        if _holds_json(origin, head):
            items = json_items(origin, rows_of(origin, head, stream), default_version, say)
        elif is_spreadsheet(origin, data := _whole(stream)):
            items = table_items(origin, data, default_version, say)
        elif isinstance(listed, Refused):
            raise listed
        else:
            yield Unread(Document(origin, listed.id if listed else take_id(), data, default_version), listed)
            return
        if isinstance(listed, Decision):
            raise Refused(
                "wrong_schema", "a listing cannot give fields to a file of rows; put them in the rows"
            )
        yield from items
    except Refused as refusal:
        yield Item(origin, Refused(refusal.cause, refusal.message))  # a traceback would keep the bytes alive


def _holds_json(origin: str, head: bytes) -> bool:
    return is_json(origin, head) and not binary_format(head)


def _whole(stream: io.BufferedReader) -> bytes:
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise too_many_bytes("file")
    return data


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
