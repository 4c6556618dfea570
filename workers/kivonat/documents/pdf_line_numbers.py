"""Numbers in a margin that count a page's lines. Those that count paragraphs or a table's rows stay."""

from bisect import bisect_right
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from kivonat.documents.pdf_layout import Line

_MOST = 0.7  # of the steps: a head's number may stand in the same margin
_NEARLY_ALL = 0.9
_LEAST_STEPS_OF_ONE = 4
_LINES_FOR_AN_EXCEPTION = 15  # a stamp or a head may reach into the margin


class _Step(NamedTuple):
    """From one number to the next on its page."""

    rise: int
    lines: int
    points: int


def without_line_numbers(pages: list[list[Line]]) -> list[list[Line]]:
    for in_margin in (_on_the_left, _on_the_right):
        numbers = [sorted(in_margin(page), key=lambda line: line.y) for page in pages]
        if _count_lines(numbers, pages):
            dropped = [set(each) for each in numbers]
            pages = [
                [line for line in page if line not in out] for page, out in zip(pages, dropped, strict=True)
            ]
    return pages


def _is_number(line: Line) -> bool:
    text = line.text.strip()
    return text.isdecimal() and len(text) <= 5


def _body(page: list[Line]) -> list[Line]:
    return sorted((line for line in page if not _is_number(line)), key=lambda line: line.y)


def _edge(reaches: list[float]) -> float | None:
    """The least of them, but for the head's, the foot's and a few more."""
    inner = sorted(reaches[1:-1] or reaches)
    return inner[len(inner) // _LINES_FOR_AN_EXCEPTION] if inner else None


def _on_the_left(page: list[Line]) -> list[Line]:
    edge = _edge([line.left for line in _body(page)])
    return [line for line in page if _is_number(line) and (edge is None or line.right < edge)]


def _on_the_right(page: list[Line]) -> list[Line]:
    edge = _edge([-line.right for line in _body(page)])
    return [line for line in page if _is_number(line) and (edge is None or -line.left < edge)]


def _counted(numbers: list[Line], page: list[Line]) -> list[tuple[Line, int]]:
    """Each number, with the count of lines down to it. One above or below them all is the page's."""
    rows = sorted({round(line.y) for line in _body(page)}) if numbers else []
    return [
        (line, bisect_right(rows, line.y + line.height / 2))
        for line in numbers
        if rows and rows[0] - line.height / 2 < line.y < rows[-1] + line.height / 2
    ]


def _count_lines(numbers: list[list[Line]], pages: list[list[Line]]) -> bool:
    counted = list(map(_counted, numbers, pages))
    steps = [
        _Step(int(b.text) - int(a.text), lines_to_b - lines_to_a, round(b.y - a.y))
        for page in counted
        for (a, lines_to_a), (b, lines_to_b) in pairwise(page)
    ]
    if not steps:  # a short text has room for only one
        return any(1 < int(line.text) == lines for page in counted for line, lines in page)
    [(rise, _)] = Counter(step.rise for step in steps).most_common(1)
    if rise < 1 or (rise == 1 and len(steps) < _LEAST_STEPS_OF_ONE):
        return False
    regular = [step for step in steps if step.rise == rise]
    # Blank lines may be counted too, so there may be fewer lines than numbers.
    in_step = sum(step.lines <= rise + (rise > 1) for step in regular) / len(regular)
    # On numbered paper the numbers keep their distance, even beside a closely set quotation.
    even = sum(abs(step.points - regular[0].points) <= 1 for step in regular) / len(regular)
    needed = 0.5 if even >= _NEARLY_ALL else _NEARLY_ALL
    return len(regular) >= _MOST * len(steps) and in_step >= needed
