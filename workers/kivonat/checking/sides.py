"""Which side a summary means by an everyday name, such as `the bank`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from kivonat.checking.lawsuit import Lawsuit
from kivonat.checking.parsed import ParsedText
from kivonat.languages import language_for
from kivonat.languages.entity import fold
from kivonat.languages.retelling import Side, Sign

# There a plaintiff or a defendant is not this case's.
NO_SUIT = ("criminal", "constitutional")
_LEAD = 2
_CLEAR_LEAD = 5
_REACH = 200
_DECISION_REACH = 60_000  # the parties are introduced early
_MOST_MENTIONS = 60


class Sides:
    def __init__(self, summary: ParsedText, case: Lawsuit) -> None:
        self._texts = {"opening": summary.text_of(0) if summary.sentences else "", "summary": summary.text}
        self._texts["decision"] = case.source.text[:_DECISION_REACH]
        self._case, self._area = case, case.reading.area
        self._retelling = language_for(case.source.language).retelling
        self._signs: dict[str, list[Sign]] = {}

    def side_of(self, name: str) -> Side | None:
        """None where the signs are few, or disagree."""
        name = name.lower()
        pairs = (pair for pair in self._retelling.opposites if fold(self._stem(name)) in map(fold, pair))
        opposites = [other for pair in pairs for other in pair if fold(other) != fold(self._stem(name))]
        lead = _lead(self._signs_of(name))
        lead -= sum(_lead(self._signs_of(other)) for other in opposites if self._is_mentioned(other))
        return _side(lead, _LEAD)

    def side_by_the_decision(self, name: str) -> Side | None:
        """For checking what the summary itself says of who sued."""
        signs = self._signs_of(name.lower())
        return _side(_lead(sign for sign in signs if sign.where in ("name", "decision")), _CLEAR_LEAD)

    def _stem(self, name: str) -> str:
        return self._retelling.patterns.name_ending.sub("", name)

    def _is_mentioned(self, name: str) -> bool:
        return any(_pattern_of(name).search(text) for text in self._texts.values())

    def _signs_of(self, name: str) -> list[Sign]:
        if name not in self._signs:
            places = {where: _mentions(self._stem(name), text) for where, text in self._texts.items()}
            places["name"] = [name, self._stem(name)]
            self._signs[name] = [
                sign
                for sign in self._retelling.signs
                if (self._area in sign.areas if sign.areas else self._area not in NO_SUIT)
                and any(map(sign.pattern.search, places[sign.where]))
                and not self._case.tells(sign.unless)
            ]
        return self._signs[name]


def _lead(signs: Iterable[Sign]) -> int:
    """Of the claimant over the defendant."""
    return sum(sign.weight if sign.side == "claimant" else -sign.weight for sign in signs)


def _side(lead: int, needed: int) -> Side | None:
    return None if abs(lead) < needed else "claimant" if lead > 0 else "defendant"


@lru_cache(maxsize=256)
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
