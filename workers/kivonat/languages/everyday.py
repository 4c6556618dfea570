"""A language's glossary from everyday words to those that courts write."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from msgspec import Struct

from kivonat.languages import folder_of, read_table
from kivonat.languages.entity import fold

GENERAL = "general"
_LONGEST_ENDING = 8
_SHORTEST_PREFIX = 4


class _Table(Struct):
    bridges: dict[str, dict[str, str]] = {}
    remedies: dict[str, str] = {}


@dataclass(frozen=True)
class Entry:
    phrase: tuple[str, ...]
    area: str | None = None
    legal: tuple[str, ...] = ()
    remedy: str | None = None


def entries_in(
    words: Sequence[str], stems: Sequence[str], language: str
) -> Iterator[tuple[int, list[Entry]]]:
    """For each word that opens any, the entries with the longest phrase. A text may lack its accents."""
    glossary = _glossary(language)
    for at, word in enumerate(words):
        plain = fold(word)
        openings = {plain, stems[at], *(plain[:end] for end in range(_SHORTEST_PREFIX, len(plain)))}
        found = [
            entry
            for opening in sorted(openings)
            for entry in glossary.get(opening, ())
            if len(entry.phrase) <= len(words) - at
            and all(map(_begins, entry.phrase, words[at:], stems[at:]))
        ]
        longest = max((len("".join(entry.phrase)) for entry in found if entry.legal), default=0)
        if found := [entry for entry in found if entry.remedy or len("".join(entry.phrase)) == longest]:
            yield at, found


def _begins(listed: str, word: str, stem: str) -> bool:
    start = fold(listed) if word.isascii() else listed
    if len(listed) < _SHORTEST_PREFIX:
        return word == start or (fold(listed) == stem and word[:2] == start[:2])
    return word.startswith(start) and len(word) - len(start) <= _LONGEST_ENDING


@cache
def _glossary(language: str) -> dict[str, list[Entry]]:
    has_one = (folder_of(language) / "everyday.toml").exists()
    table = read_table(language, "everyday", _Table) if has_one else _Table()
    entries = [
        Entry(phrase, area, tuple(legal.split()))
        for area, bridges in table.bridges.items()
        for listed, legal in bridges.items()
        for phrase in _phrases(listed)
    ]
    entries += [
        Entry(phrase, remedy=name) for name, listed in table.remedies.items() for phrase in _phrases(listed)
    ]
    by_opening = defaultdict(list)
    for entry in entries:
        by_opening[fold(entry.phrase[0])].append(entry)
    return dict(by_opening)


def _phrases(listed: str) -> list[tuple[str, ...]]:
    return [words for each in listed.split(",") if (words := tuple(re.findall(r"[^\W_]+", each.lower())))]
