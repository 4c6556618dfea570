"""PDF with a text layer: its lines and where they stand."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from kivonat.documents.confined import Stopped, read_confined
from kivonat.documents.limits import MAX_PDF_PAGES, over_limit, pdf_allowance, too_much_text
from kivonat.documents.pdf_drawing import TEXT, Bounds, Box, Drawn, Frame, drawn_on
from kivonat.documents.pdf_layout import Line, paragraphs_of
from kivonat.documents.pdf_line_numbers import without_line_numbers
from kivonat.documents.pdf_scans import look_of, refuse_scans
from kivonat.documents.pdf_stamps import frame_of, stamps_among
from kivonat.documents.pdf_unseen import COVERED, black_bars, unseen_among, with_covered_marked
from kivonat.errors import Refused
from kivonat.messages import MAX_TEXT_CHARACTERS

# PDFium gives a hyphen at a line's end as a mark of its own, with no line break after it.
_LINE = re.compile(r"[^\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")
_LIGATURES = {0xFB00: "ff", 0xFB01: "fi", 0xFB02: "fl", 0xFB03: "ffi", 0xFB04: "ffl"}
_SPELLING = {**_LIGATURES, 0x02: "-", 0xFFFE: "-", 0x2010: "-", 0x2011: "-", ord(COVERED): ""}
_AFTER_FIRST_NUMBER = re.compile(r"\d{1,5}( ++)(?=\S)")
_BEFORE_LAST_NUMBER = re.compile(r"(?<=\S)( ++)\d{1,5} *$")
_WIDE_GAP = 0.6  # times a line's height


def read(data: bytes) -> str:
    """A small file can unpack to gigabytes, or draw one form inside another without end."""
    seconds, megabytes = pdf_allowance(len(data))
    try:
        return read_confined(_read, data, seconds, megabytes)
    except Stopped:
        raise Refused(
            "too_large",
            f"the PDF is damaged, or over the limit of {seconds} CPU seconds and {megabytes} MB for its size",
        ) from None


def _read(data: bytes) -> str:
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            _require_within_limits(document)
            pages = _pages(document)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refused("unreadable", "the PDF is encrypted; save a copy with no password") from None
        raise Refused("unreadable", "the PDF is damaged or cut short; download it again") from None
    text = "\n".join(paragraphs_of(without_line_numbers(pages)))
    if not text:
        raise Refused("unreadable", "the PDF has no text; if it is a scan, run OCR on it first")
    return text


def _require_within_limits(document: Any) -> None:
    if len(document) > MAX_PDF_PAGES:
        raise over_limit("PDF", MAX_PDF_PAGES, "pages")
    characters = 0
    for index in range(len(document) if len(document) > MAX_PDF_PAGES // 10 else 0):
        with closing(document[index]) as page:
            characters += page.get_textpage().count_chars()
        if characters > MAX_TEXT_CHARACTERS:
            raise too_much_text()


def _pages(document: Any) -> list[list[Line]]:
    pages, looks, angle = [], [], 0
    for index in range(len(document)):
        with closing(document[index]) as page:
            drawn = drawn_on(page)
            for unseen in unseen_among(drawn, page.get_bbox()):
                raw.FPDFPageObj_SetIsActive(unseen.handle, False)
            frame = _set_straight(page, [each for each in drawn if each.kind == TEXT], angle)
            pages.append(list(_lines(page.get_textpage(), frame, black_bars(drawn))))
            looks.append(look_of(page, drawn, pages[-1], frame))
            angle = frame.angle
    refuse_scans(looks)
    return pages


def _set_straight(page: Any, texts: list[Drawn], previous_angle: int) -> Frame:
    """Turn the page upright and take off its stamps, before PDFium puts its characters in lines."""
    frame = frame_of(texts, page.get_bbox(), expected=(page.get_rotation(), previous_angle))
    page.set_rotation(frame.angle)
    for stamp in stamps_among(texts, frame):
        raw.FPDFPageObj_SetIsActive(stamp.handle, False)
    return frame


def _lines(layer: Any, frame: Frame, bars: list[Bounds]) -> Iterator[Line]:
    text = layer.get_text_range()
    if len(text) != layer.count_chars():  # offsets must be those of the character boxes
        codes = (raw.FPDFText_GetUnicode(layer, index) for index in range(layer.count_chars()))
        text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
    if bars:
        text = with_covered_marked(text, layer, bars)

    def box_of(index: int) -> Box:
        return frame.box(layer.get_charbox(index, loose=True))

    for found in _LINE.finditer(text):
        for start, end in _numbers_apart(found, box_of):
            content, first = text[start:end], box_of(start)
            right = box_of(start + len(content.rstrip()) - 1).right
            first_word = box_of(start + len(content.split(" ", 1)[0]) - 1).right - first.left
            spelled = (
                content.translate(_SPELLING).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            )
            if spelled.strip():
                yield Line(spelled, first.left, right, first.bottom, first.height, first_word)


def _numbers_apart(line: re.Match[str], box_of: Callable[[int], Box]) -> Iterator[tuple[int, int]]:
    """The line's span, cut where a wide gap sets off a number at either end, which may be in the margin."""
    start, content = line.start(), line[0]
    for space in (_AFTER_FIRST_NUMBER.match(content), _BEFORE_LAST_NUMBER.search(content)):
        if space and start < line.start() + space.start(1):
            end, following = line.start() + space.start(1), line.start() + space.end(1)
            before, after = box_of(end - 1), box_of(following)
            if abs(after.left - before.right) > _WIDE_GAP * max(before.height, after.height):
                yield start, end
                start = following
    yield start, line.end()
