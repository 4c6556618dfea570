"""Which side a summary means by an everyday name, such as `the bank`."""

import re
from collections import Counter
from itertools import islice

from kivonat.checking.case import Case
from kivonat.checking.parsed import ParsedText
from kivonat.languages import language_for
from kivonat.languages.entity import fold
from kivonat.languages.retelling import Side

# There a plaintiff or a defendant is not this case's.
_NO_SUIT = ("criminal", "constitutional")
_LEAD = 2
_REACH = 200
_MOST_MENTIONS = 60


class Sides:
    def __init__(self, summary: ParsedText, case: Case) -> None:
        self._texts = {"opening": summary.text_of(0) if summary.sentences else "", "summary": summary.text}
        self._texts["decision"] = case.source.text
        self._area = case.reading.area
        self._retelling = language_for(case.source.language).retelling
        self._leads: dict[str, int] = {}

    def side_of(self, name: str) -> Side | None:
        """None where the signs are few, or disagree."""
        name = self._retelling.patterns.name_ending.sub("", name.lower())
        pairs = (pair for pair in self._retelling.opposites if fold(name) in map(fold, pair))
        opposites = [other for pair in pairs for other in pair if fold(other) != fold(name)]
        lead = self._lead(name) - sum(self._lead(other) for other in opposites if self._mentions_any(other))
        return None if abs(lead) < _LEAD else "claimant" if lead > 0 else "defendant"

    def _mentions_any(self, name: str) -> bool:
        return any(_pattern_of(name).search(text) for text in self._texts.values())

    def _lead(self, name: str) -> int:
        """Of the claimant over the defendant."""
        if name not in self._leads:
            places = {where: _mentions(name, text) for where, text in self._texts.items()} | {"name": [name]}
            weights: Counter[Side] = Counter()
            for sign in self._retelling.signs:
                is_for_this_area = self._area in sign.areas if sign.areas else self._area not in _NO_SUIT
                if is_for_this_area and any(map(sign.pattern.search, places[sign.where])):
                    weights[sign.side] += sign.weight
            self._leads[name] = weights["claimant"] - weights["defendant"]
        return self._leads[name]


def _pattern_of(name: str) -> re.Pattern[str]:
    """An ending may change a name's last letter."""
    last = "".join(letter for letter in map(chr, range(0x250)) if fold(letter) == fold(name[-1]))
    return re.compile(f"{re.escape(name[:-1])}[{re.escape(last + name[-1])}]", re.IGNORECASE)


def _mentions(name: str, text: str) -> list[str]:
    """The words about each mention, with \\0 in place of the name and of a compound's first part."""
    return [
        f"{_without_last_word(text[max(0, found.start() - _REACH) : found.start()])}\0"
        + text[found.end() : found.end() + _REACH]
        for found in islice(_pattern_of(name).finditer(text), _MOST_MENTIONS)
    ]


def _without_last_word(text: str) -> str:
    return text[: text.rfind(" ") + 1]
