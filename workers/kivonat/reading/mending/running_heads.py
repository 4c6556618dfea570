"""The page numbers and running heads that stand inside a sentence. In doubt, a line stays."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from kivonat.languages import language_for
from kivonat.languages.card import card_table
from kivonat.languages.splitting import Splitting
from kivonat.reading.mending.edits import Edit
from kivonat.reading.splitter.lines import LONGEST_FURNITURE, goes_on_over_a_page, lines_of, wrap_width

_SERIAL_AND_YEAR = re.compile(r"\d[\d.]{0,8}/\d{4}")
_BARE_NUMBER = re.compile(r"(\d{1,3})(?: ?/ ?\d{1,3})?")
_WORD = re.compile(r"[^\W\d_]+")
_LONG_NUMBER = re.compile(r"\d{4}|\d\.\d{3}")
_TITLE_CHARACTERS, _TITLE_LINES, _LONGEST_TITLE_LINE = 600, 6, 70
_LONGEST_HEAD, _MOST_HEAD_LINES = 120, 4
_SHORTEST_PAGE, _LONGEST_PAGE = 250, 8000  # characters


class _Line(NamedTuple):
    start: int
    end: int
    text: str


def heads_in_sentences(text: str, language: str) -> list[Edit]:
    rules = language_for(language).splitting
    own = _SERIAL_AND_YEAR.search(text, 0, _TITLE_CHARACTERS)
    if not _may_have_heads(text, own, rules):
        return []
    lines = [_Line(at, at + len(line), line) for at, line in lines_of(text)]
    width = wrap_width([line.text for line in lines])
    pages = _Pages(lines, own[0] if own else None, rules)
    edits = []
    for first, last in pages.heads():
        before, after = lines[first - 1], lines[last + 1]
        if not pages.sure.intersection(range(first, last + 1)) and (
            before.text[-1] in ":;" or _counted(language).match(after.text)
        ):
            continue
        if goes_on_over_a_page(before.text, after.text, width, rules):
            keeps_break = width or before.text[-1] in "-¬\xad:;"
            edits.append(Edit(before.end, after.start, "\n" if keeps_break else " "))
    return edits


def _may_have_heads(text: str, own: re.Match[str] | None, rules: Splitting) -> bool:
    """Most decisions have none, so this is quick."""
    short = [line.strip() for line in text.split("\n")[1:] if 0 < len(line) < 2 * _LONGEST_HEAD]
    if own and sum(own[0] in line for line in short) > ("\n" in text[: own.start()]):
        return True
    marks = (line for line in short if len(line) < LONGEST_FURNITURE)
    return any(rules.page_number.fullmatch(line) or _BARE_NUMBER.fullmatch(line) for line in marks)


@cache
def _counted(language: str) -> re.Pattern[str]:
    return re.compile(card_table(language).tidying.counted, re.VERBOSE)


class _Pages:
    """Lines are named by their indexes."""

    def __init__(self, lines: list[_Line], own_number: str | None, rules: Splitting) -> None:
        self._lines, self._rules = lines, rules
        title = [line.text for line in lines[:_TITLE_LINES] if len(line.text) < _LONGEST_TITLE_LINE]
        # What follows a label is a party's name or a number, and only the number may be in a head.
        titled = (line if "/" in line else line.partition(":")[0] for line in title)
        self._title_words = set(_WORD.findall(" ".join(titled).lower()))
        self._title_numbers = {own_number, *_SERIAL_AND_YEAR.findall(" ".join(title))}
        short = {at: line.text for at, line in enumerate(lines) if len(line.text) < LONGEST_FURNITURE}
        self.sure = {at for at, line in short.items() if rules.page_number.fullmatch(line)}
        numbered = self.sure | self._counting_pages(short)
        self._repeated = self._repeated_beside(numbered)
        # A site's name has no number on the first page.
        unnumbered = {short[at].rstrip("0123456789 ") for at in self.sure}
        self._marks = numbered | {at for at, line in short.items() if line in unnumbered}
        self._marks |= {
            at
            for at, line in enumerate(lines)
            if own_number and own_number in line.text and line.start > _SHORTEST_PAGE and self._is_head(at)
        }

    def heads(self) -> Iterator[tuple[int, int]]:
        """The first and the last line of each, with a line of text on both sides."""
        last = -1
        for mark in sorted(self._marks):
            if mark <= last:
                continue
            floor, first, last = max(last + 1, mark - _MOST_HEAD_LINES), mark, mark
            while first > floor and self._is_head(first - 1):
                first -= 1
            while last + 1 < len(self._lines) and (last + 1 in self._marks or self._is_head(last + 1)):
                last += 1
            if first > 0 and last + 1 < len(self._lines):
                yield first, last

    def _counting_pages(self, short: dict[int, str]) -> set[int]:
        """Bare numbers are the pages' only if they count them, from the first page to the last."""
        pages: list[int] = []
        expected, page_start = (1, 2), 0
        for at, line in short.items():
            bare, start = _BARE_NUMBER.fullmatch(line), self._lines[at].start
            if bare and int(bare[1]) in expected and _SHORTEST_PAGE <= start - page_start <= _LONGEST_PAGE:
                pages.append(at)
                expected, page_start = (int(bare[1]) + 1,) * 2, start
        reach_the_end = self._lines[-1].end - page_start <= _LONGEST_PAGE
        return set(pages) if not self.sure and (reach_the_end or len(pages) > 2) else set()

    def _repeated_beside(self, numbered: set[int]) -> set[str]:
        near = {at + step for at in numbered for step in (-2, -1, 1, 2)} - numbered
        counts = Counter(self._lines[at].text for at in near if 0 <= at < len(self._lines))
        return {line for line, count in counts.items() if count >= max(2, 0.6 * len(numbered))}

    def _is_head(self, at: int) -> bool:
        line = self._lines[at].text
        if len(line) > _LONGEST_HEAD:
            return False
        if line in self._repeated:
            return True
        numbers, words = _SERIAL_AND_YEAR.findall(line), _WORD.findall(line)
        if not words:
            return False
        if not numbers and (line[0].islower() or words[0] in self._rules.starters):
            return False
        if not self._title_numbers.issuperset(numbers) or _LONG_NUMBER.search(_SERIAL_AND_YEAR.sub("", line)):
            return False
        return all(
            word in self._title_words or self._rules.head_word.fullmatch(word)
            for word in map(str.lower, words)
        )
