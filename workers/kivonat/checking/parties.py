"""Which words name a party, of which side, and in what role."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from kivonat.checking.parsed import ParsedText
from kivonat.checking.sides import Sides
from kivonat.checking.wordlist import WordList
from kivonat.languages.claims import claim_words, compiled
from kivonat.languages.entity import Entity
from kivonat.models.vectors import Indexes

CASES = ("subject", "object", "receiver", "other")
_SIGNS = {"claimant": 1, "defendant": -1, None: 0}
_MOST_NAMES = 40
_SUBJECT_REACH = 3  # sentences, since a pleading goes on without naming its speaker again


@dataclass(frozen=True)
class Named:
    """For each word of a list. A side is 1 for the claimant, -1 for the defendant, and else 0."""

    sides: Indexes
    cases: Indexes  # in CASES, or -1 where no party is named
    holders: Indexes  # by case: the side that was last named in it


class Parties:
    """The parties' procedural names, and the everyday ones that a summary uses."""

    def __init__(self, summary: ParsedText, sides: Sides) -> None:
        self._language, self._sides = summary.language, sides
        found = (
            _parsed(summary.word(int(at)), summary.language) for at in np.flatnonzero(summary.is_content)
        )
        self._everyday = list(dict.fromkeys(each["name"].lower() for each in found if each))[:_MOST_NAMES]
        self._known: dict[str, int] = {}
        self._ground: tuple[WordList, Named] | None = None

    def in_the_decision(self, words: WordList) -> Named:
        """Kept, since every claim and twin of a summary has the same ground."""
        if not self._ground or self._ground[0] is not words:
            self._ground = words, self.among(words)
        return self._ground[1]

    def among(self, words: WordList) -> Named:
        sides, cases = np.zeros(len(words), np.intp), np.full(len(words), -1)
        for at, (word, entity) in enumerate(zip(words.words, words.entities, strict=True)):
            if found := _parsed(word, self._language):
                cases[at] = next((n for n, case in enumerate(CASES) if found.groupdict().get(case)), 0)
                if entity or found["name"] in self._everyday:
                    sides[at] = self._side_of(found["name"])
        is_a_court = np.array([bool(e and e.type == "court" and not e.ending) for e in words.entities])
        holders = [_carried(sides, (cases == 0) & (sides != 0) | is_a_court, words, _SUBJECT_REACH)]
        holders += [
            _carried(sides, (cases == case) & (sides != 0), words, 0) for case in range(1, len(CASES))
        ]
        return Named(sides, cases, np.array(holders))

    def _side_of(self, name: str) -> int:
        if name not in self._known:
            self._known[name] = _SIGNS[self._sides.side_of(name)]
        return self._known[name]


def _carried(sides: Indexes, is_named: NDArray[np.bool_], words: WordList, reach: int) -> Indexes:
    last = np.maximum.accumulate(np.where(is_named, np.arange(len(words)), -1))
    return np.asarray(sides[last] * ((last >= 0) & (words.sentences - words.sentences[last] <= reach)))


def party_at(summary: ParsedText, token: int) -> Entity | None:
    """An everyday name too, as an entity that another can be put in place of."""
    if entity := summary.entities.get(token):
        return entity if entity.type == "party" else None
    if not (found := _parsed(summary.word(token), summary.language)):
        return None
    (start, end), keys = summary.spans[token].tolist(), (found["name"].lower(),)
    return Entity("party", start, end, keys, keys, (start, start + len(keys[0])), ending=found["ending"])


@lru_cache(maxsize=50_000)
def _parsed(word: str, language: str) -> re.Match[str] | None:
    return compiled(claim_words(language).party).fullmatch(word.rpartition(" ")[2][-40:])
