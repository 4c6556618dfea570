"""A decision's paragraphs, whatever its lines were wrapped at. All are spans, so offsets still hold."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kivonat.display.tidying import furniture_in, is_meant_gap
from kivonat.languages import language_for
from kivonat.languages.card import with_a_card
from kivonat.reading.splitter.lines import blocks

Span = tuple[int, int]

_BEFORE_A_NUMBER = re.compile(r" (?=\[\d{1,4}\] [^\Wa-z])")
_BREAK_AFTER_A_HYPHEN = re.compile(r"-(?<=[^\W_]-)( *\n\s*)(?=([^\W_]+))")
_LONGEST_HEADING = 90


class Block(NamedTuple):
    start: int
    end: int
    is_heading: bool
    gaps: list[Span]  # line breaks that stand inside a word
    furniture: list[Span]  # page numbers and running heads


def blocks_of(text: str, language: str, case_number: str | None) -> Iterator[Block]:
    rules = language_for(with_a_card(language)).splitting
    if "\n" not in text.strip():
        # A text that has lost its line breaks gets one before each paragraph number.
        text = _BEFORE_A_NUMBER.sub("\n", text)
    for start, end in blocks(text, rules):
        gaps = [
            found.span(1)
            for found in _BREAK_AFTER_A_HYPHEN.finditer(text, start, end)
            if not is_meant_gap(found[2], language)
        ]
        furniture = [(start + a, start + b) for a, b in furniture_in(text[start:end], language, case_number)]
        line = text[start:end] if end - start < _LONGEST_HEADING else None
        is_heading = bool(line and rules.heading.fullmatch(line))
        if line and not is_heading and rules.furniture.fullmatch(line):
            furniture = [(start, end)]
        yield Block(start, end, is_heading, gaps, furniture)
