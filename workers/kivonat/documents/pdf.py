"""PDF with a text layer: its lines and where they stand."""

import re
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from kivonat.documents.confined import Stopped, read_confined
from kivonat.documents.limits import MAX_PDF_PAGES, over_limit, pdf_allowance, too_much_text
from kivonat.documents.pdf_layout import Line, paragraphs_of
from kivonat.errors import Refused
from kivonat.messages import MAX_TEXT_CHARACTERS

# PDFium gives a hyphen at a line's end as a mark of its own, with no line break after it.
_LINE = re.compile(r"[^\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")
_LIGATURES = {0xFB00: "ff", 0xFB01: "fi", 0xFB02: "fl", 0xFB03: "ffi", 0xFB04: "ffl"}
_SPELLING = {**_LIGATURES, 0x02: "-", 0xFFFE: "-", 0x2010: "-", 0x2011: "-"}
_LEAST_TEXT_BESIDE_A_SCAN = 200  # a stamp or a page number does not make a scan readable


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
            pages = [_read_page(document, index) for index in range(len(document))]
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refused("unreadable", "the PDF is encrypted; save a copy with no password") from None
        raise Refused("unreadable", "the PDF is damaged or cut short; download it again") from None
    text = "\n".join(paragraphs_of(pages))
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


def _read_page(document: Any, index: int) -> list[Line]:
    with closing(document[index]) as page:
        lines = list(_lines(page.get_textpage(), page.get_height()))
        if sum(len(line.text) for line in lines) < _LEAST_TEXT_BESIDE_A_SCAN and _is_scan(page):
            raise Refused(
                "unreadable", f"page {index + 1} of the PDF is a scan with no text; run OCR on it first"
            )
    return lines


def _is_scan(page: Any) -> bool:
    bounds = (image.get_bounds() for image in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))
    half = page.get_width() * page.get_height() / 2
    return any((right - left) * (top - bottom) > half for left, bottom, right, top in bounds)


def _lines(layer: Any, page_height: float) -> Iterator[Line]:
    text = layer.get_text_range()
    if len(text) != layer.count_chars():  # offsets must be those of the character boxes
        codes = (raw.FPDFText_GetUnicode(layer, index) for index in range(layer.count_chars()))
        text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
    for found in _LINE.finditer(text):
        start, content = found.start(), found[0]
        left, bottom, _, top = layer.get_charbox(start, loose=True)
        right = layer.get_charbox(start + len(content.rstrip()) - 1, loose=True)[2]
        first_word_right = layer.get_charbox(start + len(content.split(" ", 1)[0]) - 1, loose=True)[2]
        spelled = content.translate(_SPELLING).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        yield Line(spelled, left, right, page_height - bottom, top - bottom, first_word_right - left)
