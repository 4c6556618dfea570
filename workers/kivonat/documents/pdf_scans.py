"""Pages whose words are pictures: scans, whole or in pieces, and letters that are drawn as shapes."""

from collections import defaultdict
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from kivonat.documents.pdf_drawing import IMAGE, SHAPE, TEXT, Box, Drawn, Frame
from kivonat.documents.pdf_layout import Line
from kivonat.errors import Refused

_FEW_LINES = 10
_LONGEST_STAMP = 200  # characters
_SCAN, _PICTURE = 0.4, 0.05  # shares of the page that images cover
_OUTER_MARGIN = 0.07

_COLUMNS = 50  # of a grid over the page: a square is about as high as a line
_WIDEST_SEAL = 18  # squares
_LEAST_ROWS = 3
_AREA_FOR_A_STROKE = 150  # square points; frames and shading have far more

_PIXELS = 700
_CONTRAST = 40  # of 255


class Look(NamedTuple):
    is_image: bool  # a scan or a background covers the page
    has_own_text: bool  # more than a stamp, or what OCR has hidden behind the image
    has_line_in_body: bool  # a head, a foot or a filing stamp is not one
    shows_unread_lines: bool


def look_of(page: Any, drawn: list[Drawn], lines: list[Line], frame: Frame) -> Look:
    images = [_on_page(frame, each) for each in drawn if each.kind == IMAGE]
    covered = sum(box.width * box.height for box in images) / max(frame.page.width * frame.page.height, 1)
    in_body = any(frame.is_inside_margins(line.y, _OUTER_MARGIN) for line in lines)
    if len(lines) >= _FEW_LINES:
        return Look(covered > _SCAN, True, in_body, False)
    is_long = sum(len(line.text) for line in lines) >= _LONGEST_STAMP
    has_own_text = (is_long and any(frame.is_inside_margins(line.y) for line in lines)) or any(
        raw.FPDFTextObj_GetTextRenderMode(each.handle) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
        for each in drawn
        if each.kind == TEXT
    )
    is_cropped_scan = not in_body and any(
        box.width > frame.page.width / 2 and frame.is_inside_margins(box.middle) for box in images
    )
    unread = (not has_own_text and _rows_of_shapes(drawn, frame) >= (_LEAST_ROWS if in_body else 1)) or (
        covered > _PICTURE and _lines_of_ink(page) >= len(lines) + _FEW_LINES
    )
    return Look(covered > _SCAN or is_cropped_scan, has_own_text, in_body, unread)


def refuse_scans(looks: list[Look]) -> None:
    """Where other images have their text, one with few words is a short page, or a blank one at the end."""
    went_through_ocr = any(look.is_image and look.has_own_text for look in looks)
    last_with_text = max((number for number, look in enumerate(looks, 1) if look.has_own_text), default=0)
    for number, look in enumerate(looks, 1):
        is_short = went_through_ocr and (look.has_line_in_body or number > last_with_text)
        if look.shows_unread_lines or (look.is_image and not look.has_own_text and not is_short):
            raise Refused(
                "unreadable", f"page {number} of the PDF is a scan with no text; run OCR on it first"
            )


def _on_page(frame: Frame, drawn: Drawn) -> Box:
    left, top, right, bottom = frame.box(drawn.bounds)
    width, height = frame.page.width, frame.page.height
    return Box(
        *(
            min(max(at, 0), end)
            for at, end in [(left, width), (top, height), (right, width), (bottom, height)]
        )
    )


def _rows_of_shapes(drawn: list[Drawn], frame: Frame) -> int:
    """Rows that intricate shapes or low images fill, as letters do, over more than a seal's width."""
    square = max(frame.page.width, frame.page.height * 0.7, 1) / _COLUMNS
    filled: dict[int, set[int]] = defaultdict(set)
    for each in drawn:
        if each.kind not in (IMAGE, SHAPE):
            continue
        box = _on_page(frame, each)
        if each.kind == IMAGE:
            may_be_letters = box.height < 2 * square
        else:
            may_be_letters = (
                raw.FPDFPath_CountSegments(each.handle) * _AREA_FOR_A_STROKE > box.width * box.height
            )
        is_rule = box.height < square / 4 or box.width < box.height / 20
        if may_be_letters and not is_rule and frame.is_inside_margins(box.middle, _OUTER_MARGIN):
            for row in range(int(box.top / square), int(box.bottom / square) + 1):
                filled[row].update(range(int(box.left / square), int(box.right / square) + 1))
    return sum(len(columns) > _WIDEST_SEAL for columns in filled.values())


def _lines_of_ink(page: Any) -> int:
    """Dark bands with clean paper between them, away from the shadows at a scan's edges."""
    scale = _PIXELS / max(*page.get_size(), 1)
    picture = page.render(scale, grayscale=True, draw_annots=False, may_draw_forms=False)
    pixels, edge = bytes(picture.buffer), picture.width // 8
    starts = range(0, picture.height * picture.stride, picture.stride)
    rows = [sorted(pixels[start + edge : start + picture.width - edge]) for start in starts]
    inked = "".join("x" if row[-len(row) // 10] - row[len(row) // 20] > _CONTRAST else " " for row in rows)
    return len(inked.split())
