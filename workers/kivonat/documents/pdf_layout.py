"""Paragraphs from the lines of a PDF's pages, without running heads and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from kivonat.documents.pdf_line_ends import LineJoiner

_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(page )?\d{1,4}( ?(/|of) ?\d{1,4})?[-–— ]*")
_BROWSER_FOOT = re.compile(r"(https?|file)://.* \d+/\d+\s*")
_BROWSER_HEAD_POINTS = 30
_PARAGRAPH_NUMBER = re.compile(r"\[\d+\]")
_CLOSED = re.compile(r"[.:;!?][\"”’)]?\s*$")
_EDGE_LINES = 3
_SMALL = 0.87  # times the usual height of a line
_APART = 1.2  # times the usual distance between lines


class Line(NamedTuple):
    """Measured in points; `y` grows down the page."""

    text: str
    left: float
    right: float
    y: float
    height: float
    first_word_width: float


def paragraphs_of(pages: list[list[Line]]) -> Iterator[str]:
    pages = [_top_first(_joined_across(page)) for page in pages if page]
    leading = _leading(pages)
    lines, asides = _with_asides_apart(_without_furniture(pages, leading), leading)
    if not lines:
        return
    rights = sorted(line.right for line in lines)
    left, right = min(line.left for line in lines), rights[len(rights) * 97 // 100]
    joiner = LineJoiner([line.text for line in lines])
    pieces: list[str] = []
    waiting: list[str] = []
    for at, (line, following) in enumerate(pairwise(lines)):
        waiting += asides.get(at, [])
        if _ends_paragraph(line, following, left, right, leading):
            yield "".join([*pieces, line.text.rstrip()])
            yield from waiting
            pieces, waiting = [], []
        else:
            pieces.append(joiner.continued(line.text, following.text))
    yield "".join([*pieces, lines[-1].text.rstrip()])
    yield from waiting


def _with_asides_apart(pages: list[list[Line]], leading: float) -> tuple[list[Line], dict[int, list[str]]]:
    """Notes and stamps that cut a sentence at a page's end, by the index of the line before them."""
    lines: list[Line] = []
    asides, foot = {}, 0
    for page in filter(None, pages):
        usual = sorted(line.height for line in page)[len(page) // 2]
        head = _head_length(page, usual, leading)
        end = len(lines) - foot
        if (
            end
            and (foot or head)
            and not _CLOSED.search(lines[end - 1].text)
            and page[head].text[0].islower()
        ):
            asides[end - 1] = [line.text.rstrip() for line in lines[end:] + page[:head]]
            del lines[end:]
            page = page[head:]
        lines += page
        foot = _foot_length(page, usual, leading)
    return lines, asides


def _head_length(page: list[Line], usual: float, leading: float) -> int:
    for count, (line, following) in enumerate(pairwise(page[: _EDGE_LINES + 1]), 1):
        if line.height > _SMALL * usual or not _may_open_an_aside(page[0]):
            break
        if following.y - line.y > leading * _APART and following.height > _SMALL * usual:
            return count
    return 0


def _foot_length(page: list[Line], usual: float, leading: float) -> int:
    """Small type below a gap, or one last line that is drawn back up the page."""
    start = len(page)
    while start > 1 and page[start - 1].height <= _SMALL * usual:
        start -= 1
    if start < len(page) and page[start].y - page[start - 1].y > leading * _APART:
        return len(page) - start if _may_open_an_aside(page[start]) else 0
    return int(len(page) > 1 and page[-1].y < page[-2].y - leading and _may_open_an_aside(page[-1]))


def _may_open_an_aside(line: Line) -> bool:
    """A quotation in small type is part of its sentence."""
    return line.text[0].isupper() or line.text[0].isdigit() or line.text[0] == "*"


def _joined_across(page: list[Line]) -> list[Line]:
    """PDFium may break a line at a wide gap or a raised character."""
    lines = page[:1]
    for line in page[1:]:
        last = lines[-1]
        if abs(line.y - last.y) < max(line.height, last.height) * 0.6 and line.left >= last.right - 1:
            space = " " if line.left - last.right > last.height / 8 else ""
            lines[-1] = last._replace(text=last.text.rstrip() + space + line.text, right=line.right)
        else:
            lines.append(line)
    return lines


def _top_first(page: list[Line]) -> list[Line]:
    """A filing stamp is drawn last, wherever it stands. At the top, it must not end the page's sentence."""
    end = len(page)
    while page[end - 1].y < page[0].y - abs(page[0].height):
        end -= 1
    return page[end:] + page[:end]


def _leading(pages: list[list[Line]]) -> float:
    """The usual distance between the lines of one paragraph."""
    pairs = [(a, b) for page in pages for a, b in pairwise(page) if b.y > a.y]
    within = [(a, b) for a, b in pairs if b.text[0].islower()] or pairs
    distances = sorted(b.y - a.y for a, b in within)
    return distances[len(distances) // 2] if distances else 0.0


def _without_furniture(pages: list[list[Line]], leading: float) -> list[list[Line]]:
    margins = [_margin_lines(page, leading) for page in pages]
    repeats = Counter(shape for margin in margins for shape in {_shape(line) for line in margin})
    opening = {line.text.strip() for line in pages[0][:10]} if pages else set()
    kept = []
    for number, (page, margin) in enumerate(zip(pages, margins, strict=True)):
        by_height = sorted(page, key=lambda line: line.y)
        furniture = {line for line in (by_height[0], by_height[-1]) if _PAGE_NUMBER.fullmatch(line.text)}
        # Not only the margin lines: on a full page the text comes close to the foot.
        edges = by_height[:_EDGE_LINES] + by_height[-_EDGE_LINES:]
        furniture.update(line for line in edges if repeats[_shape(line)] >= max(2, len(pages) // 3))
        if _BROWSER_FOOT.fullmatch(by_height[-1].text):
            furniture.add(by_height[-1])
            furniture.update(line for line in by_height[:1] if line.y < _BROWSER_HEAD_POINTS)
        if number:  # a head that starts on the second page repeats the court or the case number
            furniture.update(line for line in margin if line == by_height[0] and line.text.strip() in opening)
        kept.append([line for line in page if line not in furniture])
    return kept


def _margin_lines(page: list[Line], leading: float) -> list[Line]:
    """The few lines at the top and the bottom that a gap parts from the rest."""
    lines = sorted(page, key=lambda line: line.y)
    margin = []
    for edge in (lines[: _EDGE_LINES + 1], lines[: -_EDGE_LINES - 2 : -1]):
        gaps = [count for count, (a, b) in enumerate(pairwise(edge), 1) if abs(b.y - a.y) > leading * _APART]
        margin += edge[: max(gaps, default=0)]
    return [line for line in margin if not _PARAGRAPH_NUMBER.match(line.text)]


def _shape(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "0", line.text.strip()), round(line.y)


def _ends_paragraph(line: Line, following: Line, left: float, right: float, leading: float) -> bool:
    closed = bool(_CLOSED.search(line.text))
    if following.y - line.y > leading * _APART:
        return True
    if _PARAGRAPH_NUMBER.match(following.text) and (closed or following.left < line.left - 2):
        # A reference to a paragraph may also fall at the start of a line, but no capital follows it.
        return not re.match(r"\[\d+\]\s*[^\w\s]", following.text) and not _continues_in_lower_case(following)
    room = right - line.right - following.first_word_width - line.height / 2
    # Text that was wrapped by counting characters leaves a ragged edge, so an open sentence gets leeway.
    leeway = 0.0 if closed and not following.text[0].islower() else (right - left) / 6
    return room > leeway


def _continues_in_lower_case(line: Line) -> bool:
    return _PARAGRAPH_NUMBER.sub("", line.text, 1).lstrip()[:1].islower()
