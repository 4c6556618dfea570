"""The words of websites, in all the languages at once: a page is read before its language is known."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from kivonat.languages.folders import FOLDERS, has_table, read_table


class _Table(Struct):
    """`en/sites.toml` says what each list is for."""

    beside: list[str]
    notice: list[str]
    hints: list[str]
    excerpt: list[str]
    decision: list[str]


class SiteWords(NamedTuple):
    beside: list[str]  # CSS selectors
    notice: re.Pattern[str]
    hints: list[re.Pattern[str]]
    excerpt: re.Pattern[str]
    decision: re.Pattern[str]


@cache
def site_words() -> SiteWords:
    tables = [read_table(language, "sites", _Table) for language in FOLDERS if has_table(language, "sites")]
    names = [name for table in tables for name in table.beside]
    return SiteWords(
        beside=[f"{kind}{name}" for name in names for kind in "#."],
        notice=_any_of(each for table in tables for each in table.notice),
        hints=[_any_of([each]) for table in tables for each in table.hints],
        excerpt=_any_of(each for table in tables for each in table.excerpt),
        decision=_any_of(each for table in tables for each in table.decision),
    )


def _any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile(r"(?i)\b(?:{})".format("|".join(patterns).replace(" ", r"\s+")))
