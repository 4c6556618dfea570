"""The columns of a listing: a decision's own fields, and those of the public collection."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple

from kivonat.errors import Refused
from kivonat.messages import Decision

# Where two give the same field, the first that has a value stands.
COLLECTION_FIELDS = {
    "EgyediAzonosito": "id",
    "Azonosito": "case_number",
    "MeghozoBirosag": "court",
    "JogTerulet": "area",
    "Kollegium": "area",
    "Rezume": "headnote",
    "NemHivatkozhatoSzoveg": "not_citable",
}
COLLECTION_KEYS = ("IndexId", "EgyediAzonosito")
FILE_COLUMNS = ("file", *COLLECTION_KEYS)

_COLUMNS = (*FILE_COLUMNS, *Decision.__struct_fields__, "withdrawn", *COLLECTION_FIELDS)
_HARMFUL_TO_LOSE = ("not_citable", "withdrawn", "version")
_LONGEST_TITLE = 60
_MOST_NAMED = 30


class Record(NamedTuple):
    """A row's values by column. A faulty one keeps them, so that its file is known and held back."""

    origin: str
    values: dict[str, Any]
    fault: Refused | None = None


def _letters(title: str) -> str:
    return re.sub(r"[\W_]", "", title[:_LONGEST_TITLE]).casefold()


_BY_LETTERS = {_letters(column): column for column in _COLUMNS}


def column_named(title: str) -> str | None:
    """Case, spaces and punctuation do not count, so `Case number` is `case_number`."""
    return _BY_LETTERS.get(_letters(title))


def header_strength(titles: Iterable[str]) -> int:
    """How many columns these name, or 0 if none of them tells one decision from another."""
    columns = {column_named(title) for title in titles} - {None}
    return len(columns) if columns & {"id", *FILE_COLUMNS} else 0


@lru_cache(64)  # each row of JSON has its own titles
def columns_of(titles: tuple[str, ...]) -> tuple[str | None, ...]:
    """The column that each title names, or None for one that is ignored."""
    columns = [column_named(title) for title in titles]
    if not set(columns) & set(COLLECTION_KEYS):
        # In any other table this word means an id, not a case number.
        columns = [None if column == "Azonosito" else column for column in columns]
    missing = {_letters(column): column for column in _HARMFUL_TO_LOSE if column not in columns}
    for title, column in zip(titles, columns, strict=True):
        if column and columns.count(column) > 1:
            raise Refused("wrong_schema", f"two columns are named `{column}`; keep one")
        if not column and (near := get_close_matches(_letters(title), missing, 1, 0.8)):
            fix = f"name it `{missing[near[0]]}` if it is that, or else something unlike it"
            raise Refused("wrong_schema", f"the column `{title[:_LONGEST_TITLE]}` would be ignored; {fix}")
    return tuple(columns)


def ignoring(origin: str, what: str, names: Collection[str]) -> str:
    """The note that some columns or sheets were not read."""
    named = ", ".join(name[:_LONGEST_TITLE] for name in list(names)[:_MOST_NAMED])
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return f"{origin}: ignored the {what}{'s' if len(names) > 1 else ''} {named}{more}"
