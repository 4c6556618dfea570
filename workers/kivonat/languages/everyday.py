"""A language's glossary from everyday words to those that courts write."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec import Struct

from kivonat.languages.entity import fold
from kivonat.languages.folders import has_table, read_table

GENERAL = "general"
_LONGEST_ENDING = 8
_SHORTEST_PREFIX = 4


class _Table(Struct):
    bridges: dict[str, dict[str, str]] = {}
    remedies: dict[str, str] = {}


class _Synonyms(Struct):
    groups: list[str] = []


@dataclass(frozen=True)
class Gloss:
    phrase: tuple[str, ...]
    area: str | None = None
    legal: tuple[str, ...] = ()
    remedy: str | None = None


@dataclass(frozen=True)
class Glossary:
    by_opening: dict[str, list[Gloss]]

    def glosses_in(self, words: Sequence[str], stems: Sequence[str]) -> Iterator[tuple[int, list[Gloss]]]:
        """For each word that opens any, the glosses with the longest phrase. A text may lack its accents."""
        for at, word in enumerate(words):
            plain = fold(word)
            openings = {plain, stems[at], *(plain[:end] for end in range(_SHORTEST_PREFIX, len(plain)))}
            found = [
                gloss
                for opening in sorted(openings)
                for gloss in self.by_opening.get(opening, ())
                if len(gloss.phrase) <= len(words) - at
                and all(map(_begins, gloss.phrase, words[at:], stems[at:]))
            ]
            longest = max((len("".join(gloss.phrase)) for gloss in found if gloss.legal), default=0)
            if found := [gloss for gloss in found if gloss.remedy or len("".join(gloss.phrase)) == longest]:
                yield at, found


def _begins(listed: str, word: str, stem: str) -> bool:
    start = fold(listed) if word.isascii() else listed
    if len(listed) < _SHORTEST_PREFIX:
        return word == start or (fold(listed) == stem and word[:2] == start[:2])
    return word.startswith(start) and len(word) - len(start) <= _LONGEST_ENDING


def read_glossary(language: str) -> Glossary:
    has_one = has_table(language, "everyday")
    table = read_table(language, "everyday", _Table) if has_one else _Table()
    glosses = [
        Gloss(phrase, area, tuple(legal.split()))
        for area, bridges in table.bridges.items()
        for listed, legal in bridges.items()
        for phrase in _phrases(listed)
    ]
    glosses += [
        Gloss(phrase, remedy=name) for name, listed in table.remedies.items() for phrase in _phrases(listed)
    ]
    for group in read_table(language, "synonyms", _Synonyms).groups if has_one else ():
        terms = _phrases(group)
        glosses += [
            Gloss(term, legal=tuple(word for other in terms for word in other if word not in term))
            for term in terms
        ]
    by_opening = defaultdict(list)
    for gloss in glosses:
        by_opening[fold(gloss.phrase[0])].append(gloss)
    return Glossary(dict(by_opening))


def _phrases(listed: str) -> list[tuple[str, ...]]:
    return [words for each in listed.split(",") if (words := tuple(re.findall(r"[^\W_]+", each.lower())))]
