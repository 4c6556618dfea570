"""A listing, whose rows give each file its fields. A file goes on only if its fields are beyond doubt."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kivonat.documents.columns import COLLECTION_KEYS, Record, ignoring
from kivonat.documents.document import Item
from kivonat.documents.fields import text_of
from kivonat.documents.files import files_under, name_of, stem_of
from kivonat.documents.naming import Finder, last_part
from kivonat.documents.rows import has_a_text, item_of
from kivonat.errors import Refused, Say
from kivonat.messages import Decision, Withdrawal


class Entry(NamedTuple):
    """A file to read. `listed` has its fields, or says why it is held back if it holds one decision."""

    path: Path
    listed: Decision | Refused | None = None


class Listing:
    def __init__(self, path: Path, records: list[Record], default_version: int, say: Say) -> None:
        self._path, self._origin = path, name_of(path)
        self._records = records
        self._default_version = default_version
        self._say = say
        if any(_names(record) and record.values.get("text") for record in records):
            say(ignoring(self._origin, "column", ["text"]) + " of the rows that name a file")

    def applied_to(self, given: list[Path]) -> Iterator[Entry | Item]:
        """Each file with its fields, and then the other rows. Withdrawals go last, so that they win."""
        files: dict[str, Path] = {}
        for path, problem in (found for each in given for found in files_under(each)):
            if problem:
                yield Item(name_of(path), problem)
            elif path.name != self._path.name or os.path.realpath(path) != os.path.realpath(self._path):
                files.setdefault(os.path.abspath(path), path)  # noqa: PTH100 (links are not followed)
        rows, unmatched = self._rows_by_file(given, list(files.values()))
        standing = {path: self._standing(path, its_rows) for path, its_rows in rows.items()}
        others = list(self._without_a_file(given, unmatched))
        claims = Counter(map(_claim, [*standing.values(), *others]))

        def unless_shared(item: Item) -> Item:
            if not isinstance(item.content, Decision) or claims[_claim(item)] == 1:
                return item
            message = f"the id {item.content.id} is that of another row too; give each an id of its own"
            return Item(item.origin, Refused("wrong_schema", message))

        for path in files.values():
            if path not in standing:
                yield Entry(path, Refused("wrong_schema", f"the file has no row in {self._origin}"))
                continue
            origin, content = unless_shared(standing[path])
            if isinstance(content, Refused):
                yield Item(name_of(path), Refused(content.cause, f"{origin}: {content}"))
            elif isinstance(content, Decision):
                yield Entry(path, content)
            else:
                others.append(Item(origin, content))
        yield from sorted(map(unless_shared, others), key=lambda item: isinstance(item.content, Withdrawal))

    def _rows_by_file(
        self, given: list[Path], files: list[Path]
    ) -> tuple[dict[Path, list[Item]], list[Record]]:
        finder = Finder(files, _all_names(self._records), [self._path.parent, *given])
        rows: dict[Path, list[Item]] = defaultdict(list)
        unmatched = []
        for record in self._records:
            named = next(filter(None, map(finder.files_named, _names(record))), [])
            if len(named) == 1:
                rows[named[0]].append(self._item_of(record, name_of(named[0].name)))
            elif named:
                both = " and ".join(map(name_of, named[:2]))
                fault = Refused("wrong_schema", f"the row fits both {both}; give its folder and extension")
                unmatched.append(record._replace(fault=fault))
            else:
                unmatched.append(record)
        return rows, unmatched

    def _standing(self, path: Path, rows: list[Item]) -> Item:
        """The row that holds for a file: the only one, one of several alike, or its id's highest version."""
        messages = [content for _, content in rows if not isinstance(content, Refused)]
        if len(rows) == 1 or len(messages) < len(rows):
            return max(rows, key=lambda row: isinstance(row.content, Refused))
        highest = max(messages, key=lambda message: message.version or 0)
        if all(each == highest or _is_replaced(each, highest) for each in messages):
            row = rows[messages.index(highest)]
            self._say(f"{name_of(path)}: the file has {len(rows):,} rows; took {row.origin}")
            return row
        other = next(row for row in rows if row.content != rows[0].content)
        return Item(
            f"{rows[0].origin} and {other.origin}", Refused("wrong_schema", "two rows differ; keep one")
        )

    def _without_a_file(self, given: list[Path], records: list[Record]) -> Iterator[Item]:
        nearby = Finder(self._nearby(given) if records else [], _all_names(records), [])
        left_out = 0
        for record in records:
            names = _names(record)
            item = self._item_of(record, last_part(names[0]) if names else None)
            if not isinstance(item.content, Decision) or (not names and has_a_text(record)):
                yield item
            elif any(map(nearby.files_named, names)):
                left_out += 1
            else:
                named = f"no file is named {' or '.join(names)[:600]}" if names else "the row names no file"
                yield Item(record.origin, Refused("unreadable", named))
        if left_out:
            self._say(f"{self._origin}: left out the rows of files that were not asked for: {left_out:,}")

    def _nearby(self, given: list[Path]) -> Iterator[Path]:
        """Files that a caller who takes only some of a listing's files may have left out."""
        for folder in {self._path.parent, *(path.parent for path in given if os.path.isfile(path))}:  # noqa: PTH113
            with suppress(OSError):
                yield from folder.iterdir()
        for name in _all_names(self._records):
            if os.path.isfile(path := self._path.parent / name.replace("\\", "/")):  # noqa: PTH113 (it may raise)
                yield path

    def _item_of(self, record: Record, file_name: str | None) -> Item:
        return item_of(record, self._default_version, file_name and stem_of(file_name))


def _names(record: Record) -> list[str]:
    for columns in (("file",), COLLECTION_KEYS):
        names = (text_of(record.values.get(column)) for column in columns)
        if found := [name for name in names if isinstance(name, str)]:
            return found
    return []


def _all_names(records: list[Record]) -> Iterator[str]:
    return (name for record in records for name in _names(record))


def _claim(item: Item) -> tuple[str, int] | None:
    return (item.content.id, item.content.version) if isinstance(item.content, Decision) else None


def _is_replaced(one: Decision | Withdrawal, by: Decision | Withdrawal) -> bool:
    if one.id != by.id or one.version is None or by.version is None:
        return False
    return one.version < by.version
