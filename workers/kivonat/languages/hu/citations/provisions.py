"""Walk through a decision's citations and give each provision its act."""

import re

from kivonat.languages.hu.citations.acts import CIVIL_CODE, Resolver, read_name
from kivonat.languages.hu.citations.numbered import find_numbered
from kivonat.languages.hu.citations.sections import (
    ARTICLE,
    BEFORE_ARTICLE,
    BEFORE_SIGN,
    SIGN,
    SIGNS_IN_WORDS,
    labels,
)
from kivonat.messages import Citation

_LOOK_BACK = 80
_LONGEST_GAP_IN_A_LIST = 200
# A capital opens a new sentence or names another source; so may these words.
_BREAKS_A_LIST = re.compile(
    r"[A-ZÁÉÍÓÖŐÚÜŰ](?![IVX]*\.\s)|törvény(?:e|nek|ének)?\b|rendelet|szabályzat|szerződés\s+$|irányelv|tv\."
)
_IN_A_LIST = re.compile(r",?\s*(?:(?:és|valamint|illetve|vagy)\s+)?(?:az?\s+)?")


def find(text: str, year: int | None) -> list[Citation]:
    numbered = find_numbered(text)
    signs = sorted(
        (sign for each in (SIGN, ARTICLE, *SIGNS_IN_WORDS) for sign in each.finditer(text)),
        key=re.Match.start,
    )
    walk = _Walk(text, Resolver(text, numbered, year))
    waiting = numbered[::-1]
    for sign in signs:
        position = sign.start()
        while waiting and waiting[-1].start < position:
            walk.add_numbered(waiting.pop())
        walk.add_provision(sign)
    while waiting:
        walk.add_numbered(waiting.pop())
    return walk.found


class _Walk:
    def __init__(self, text: str, resolver: Resolver) -> None:
        self.found: list[Citation] = []
        self._text = text
        self._resolver = resolver
        self._end = 0
        self._act = ""  # what the next section inherits
        self._unit = ""  # empty after the act's own number, which either unit may follow

    def add_numbered(self, citation: Citation) -> None:
        if citation.start >= self._end:
            self.found.append(citation)
            self._end = self._resolver.pass_over(citation)
            self._act = citation.key if citation.kind in ("act", "decree") else ""
            self._unit = ""

    def add_provision(self, sign: re.Match[str]) -> None:
        text, floor = self._text, self._end
        position, end = sign.span()
        unit, backwards = ("cikk", BEFORE_ARTICLE) if sign.re is ARTICLE else ("§", BEFORE_SIGN)
        before = backwards.match(text[max(floor, position - _LOOK_BACK) : position][::-1])
        if not before:
            return
        numbers, name = before.groups()
        act = self._resolver.act(read_name(name[::-1]), ":" in numbers) if name else None
        start = position - before.end(2 if act else 1)
        if sign.re in SIGNS_IN_WORDS and not self._is_a_section(sign, act, start):
            return
        if act is None:
            act = self._inherited(start, unit)
            if act and not self._unit and not text[floor:start].strip():
                start = self.found.pop().start
            if not act and ":" in numbers:
                act = CIVIL_CODE
        keys = labels(numbers[::-1], unit, sign[1])
        prefix = f"{act} " if act else ""
        also = tuple([prefix + key for key in keys[1:]]) if len(keys) > 1 else ()
        self.found.append(Citation("provision", prefix + keys[0], start, end, also))
        self._end, self._act, self._unit = end, act, unit

    def _is_a_section(self, word: re.Match[str], act: str | None, start: int) -> bool:
        """An article's paragraph is called a `paragrafus` too, and a road or a lawsuit has a `szakasz`."""
        is_listed = self._act and _IN_A_LIST.fullmatch(self._text, self._end, start)
        if self._unit == "cikk" and not act and start - self._end < _LONGEST_GAP_IN_A_LIST:
            return False
        return bool(word[0].startswith("par") or "bek" in word[1] or (act and not act.isupper()) or is_listed)

    def _inherited(self, start: int, unit: str) -> str:
        if self._unit not in ("", unit) or start - self._end > _LONGEST_GAP_IN_A_LIST:
            return ""
        return "" if _BREAKS_A_LIST.search(self._text, self._end, start) else self._act
