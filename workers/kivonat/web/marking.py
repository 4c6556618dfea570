"""A decision's text in pieces, each plain, highlighted, linked, or both."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from kivonat.messages import Result

_BEFORE_A_NUMBER = re.compile(r" (?=\[\d{1,4}\] [^\Wa-z])")


class Piece(NamedTuple):
    text: str
    mark: str | None  # "extract", or "focus" for the passage that the reader asked for
    anchor: int | None  # on the first piece of a mark
    key: str | None  # of the citation that it is


def pieces_of(result: Result, focus: tuple[int, int] | None) -> Iterator[Piece]:
    marks = {(each.start, each.end): "extract" for each in result.sentences}
    if focus and 0 <= focus[0] < focus[1] <= len(result.text):
        marks = {focus: "focus"} | {span: mark for span, mark in marks.items() if span != focus}
    citations = sorted(
        (each for each in result.citations if each.relation != "own"), key=lambda each: -each.start
    )
    # A text that has lost its line breaks gets one before each paragraph number.
    text = result.text if "\n" in result.text.strip() else _BEFORE_A_NUMBER.sub("\n", result.text)
    edges = {0, len(result.text)}.union(*marks, *((each.start, each.end) for each in citations))
    for start, end in pairwise(sorted(edges)):
        while citations and citations[-1].end <= start:
            citations.pop()
        key = citations[-1].key if citations and citations[-1].start <= start else None
        mark = next((mark for span, mark in marks.items() if span[0] <= start < span[1]), None)
        anchor = start if any(span[0] == start for span in marks) else None
        yield Piece(text[start:end], mark, anchor, key)
