"""A decision's text in paragraphs, with its passages highlighted, its citations linked and matches marked."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby, pairwise
from typing import Generic, NamedTuple, TypeVar

from kivonat.display.reflow import Block, Span, blocks_of
from kivonat.messages import Result
from kivonat.search.identity import of_others

Value = TypeVar("Value")


class Piece(NamedTuple):
    text: str
    anchor: int | None  # where the outline leads
    is_match: bool
    is_furniture: bool


class Words(NamedTuple):
    key: str | None  # of the citation that they are
    pieces: list[Piece]


class Stretch(NamedTuple):
    mark: str | None  # "extract", or "focus" for the passage that the reader asked for
    anchor: int | None  # on the first stretch of a passage
    words: list[Words]


class Paragraph(NamedTuple):
    is_heading: bool
    stretches: list[Stretch]


class _Layer(Generic[Value]):
    """Spans that do not overlap, each with a value."""

    def __init__(self, values: Mapping[Span, Value]) -> None:
        self._values, self.spans = values, sorted(values)
        self._starts = [start for start, _ in self.spans]

    def at(self, place: int) -> Value | None:
        at = bisect_right(self._starts, place) - 1
        return self._values[self.spans[at]] if at >= 0 and place < self.spans[at][1] else None


def paragraphs_of(
    result: Result, focus: Span | None = None, matches: Sequence[Span] = (), anchors: Iterable[int] = ()
) -> Iterator[Paragraph]:
    is_valid = focus and 0 <= focus[0] < focus[1] <= len(result.text)
    focused = _Layer({focus: ("focus", focus[0])} if focus and is_valid else {})
    extract = _Layer({(each.start, each.end): ("extract", each.start) for each in result.sentences})
    cited = _Layer({(each.start, each.end): each.key for each in of_others(result.citations, result)})
    matched = _Layer(dict.fromkeys(matches, True))
    targets, anchored = set(anchors), set[int]()
    edges = sorted(targets.union(*focused.spans, *extract.spans, *cited.spans, *matches))

    def pieces(block: Block) -> Iterator[tuple[int, Piece]]:
        gaps, furniture = (_Layer(dict.fromkeys(spans, True)) for spans in (block.gaps, block.furniture))
        inside = edges[bisect_left(edges, block.start) : bisect_left(edges, block.end)]
        cuts = sorted({block.start, block.end, *inside, *chain(*block.gaps, *block.furniture)})
        for start, end in pairwise(cuts):
            text = "" if gaps.at(start) else result.text[start:end]
            anchor = start if start in targets else None
            yield start, Piece(text, anchor, bool(matched.at(start)), bool(furniture.at(start)))

    def stretches(block: Block) -> Iterator[Stretch]:
        for passage, run in groupby(pieces(block), lambda each: focused.at(each[0]) or extract.at(each[0])):
            by_citation = groupby(run, lambda each: cited.at(each[0]))
            words = [Words(key, [piece for _, piece in some]) for key, some in by_citation]
            if passage:
                mark, start = passage
                yield Stretch(mark, None if start in anchored else start, words)
                anchored.add(start)
            else:
                yield Stretch(None, None, words)

    for block in blocks_of(result.text, result.language, result.case_number):
        yield Paragraph(block.is_heading, list(stretches(block)))
