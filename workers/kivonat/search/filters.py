"""What narrows a search: values of facets, and a range of dates."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache

from kivonat.errors import Refused, SetupError
from kivonat.languages import LANGUAGES, language_for
from kivonat.search.backend import Bool, Days, Flat, OneOf, Query
from kivonat.search.keys import filter_key
from kivonat.search.spelled import loose

# By a facet's name, of whose values a hit needs one; or `since` and `until`.
Filters = Mapping[str, str | Sequence[str] | None]

MOST_VALUES = 50
_DATE = re.compile(r"(\d{4})(?:[-./ ]+(\d\d?)(?:[-./ ]+(\d\d?))?)?\.?", re.ASCII)


class NotADate(SetupError):
    """The call is at fault."""


def narrowing(filters: Filters) -> dict[str, Query]:
    """A query for each filter that is set."""
    queries: dict[str, Query] = {}
    for name, given in filters.items():
        values = [each for each in ([given] if isinstance(given, str) else given or []) if each.strip()]
        if len(values) > MOST_VALUES:
            raise Refused("too_large", f"`{name}` has {len(values):,} values; the limit is {MOST_VALUES}")
        if values:
            queries[name] = Flat(_query(name, values))
    return queries


def _query(name: str, values: list[str]) -> Query:
    if name == "since":
        return Days(_first_day(name, values[0]), 9999_99_99)
    if name == "until":
        year, month, day = _date(name, values[0])
        return Days(1, year * 10_000 + (month or 99) * 100 + (day or 99))
    if name != "act":
        return OneOf("filters", [filter_key(name, value) for value in values])
    acts = [*values, *(act for value in values for act in _acts_by_name().get(loose(value), ()))]
    # A decision may define a short name that no table has.
    names = [loose(value) for value in values if not re.search(r"\d", value)]
    return Bool(should=[OneOf("filters", [filter_key(name, act) for act in acts]), OneOf("spelled", names)])


def _first_day(name: str, typed: str) -> int:
    """A decision of which only the year or month is known counts if the range has all of that."""
    year, month, day = _date(name, typed)
    day = 0 if day == 1 else day
    return year * 10_000 + (0 if month == 1 and not day else month) * 100 + day


def _date(name: str, typed: str) -> tuple[int, int, int]:
    """Its year, month and day, with 0 for what is left out."""
    try:
        if not (found := _DATE.fullmatch(typed.strip())):
            raise ValueError
        date(*(int(each) for each in found.groups("1")))
    except ValueError:
        raise NotADate(f"`{name}` is not a date; write 2024, 2024-03 or 2024-03-15") from None
    year, month, day = map(int, found.groups("0"))
    return year, month, day


@cache
def _acts_by_name() -> dict[str, Sequence[str]]:
    return {loose(name): acts for code in LANGUAGES for name, acts in language_for(code).short_names.items()}


@cache
def short_names() -> dict[str, str]:
    """The usual short name of each well-known act, by its key."""
    tables = [language_for(code).short_names for code in LANGUAGES]
    return {act: name for table in tables for name, acts in reversed(list(table.items())) for act in acts}
