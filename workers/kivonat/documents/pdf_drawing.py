"""What is drawn on a PDF's page, and where: runs of text, images and shapes."""

from collections.abc import Iterator
from ctypes import c_float
from math import atan2, degrees, hypot
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

TEXT, IMAGE, SHAPE = raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH

Bounds = tuple[float, float, float, float]  # as the file has them: left, bottom, right, top


class Drawn(NamedTuple):
    kind: int
    handle: Any
    bounds: Bounds
    angle: float = 0.0  # of text: degrees against the clock
    size: float = 0.0  # of text: points


class Box(NamedTuple):
    """Points from the top left corner of a `Frame`."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


class Frame(NamedTuple):
    """A page, held so that text at this angle reads from left to right."""

    bounds: Bounds
    angle: int

    @property
    def page(self) -> Box:
        return self.box(self.bounds)

    def box(self, bounds: Bounds) -> Box:
        left, bottom, right, top = bounds
        page_left, page_bottom, page_right, page_top = self.bounds
        if self.angle == 0:
            return Box(left - page_left, page_top - top, right - page_left, page_top - bottom)
        if self.angle == 90:
            return Box(bottom - page_bottom, left - page_left, top - page_bottom, right - page_left)
        if self.angle == 180:
            return Box(page_right - right, bottom - page_bottom, page_right - left, top - page_bottom)
        return Box(page_top - top, page_right - right, page_top - bottom, page_right - left)

    def is_inside_margins(self, y: float, margin: float = 0.12) -> bool:
        """The margin is a share of the page's height. Stamps, heads and feet stand in it."""
        return margin * self.page.height < y < (1 - margin) * self.page.height


def drawn_on(page: Any) -> list[Drawn]:
    handles = (raw.FPDFPage_GetObject(page, index) for index in range(raw.FPDFPage_CountObjects(page)))
    return list(_drawn(handles, None))


def _drawn(handles: Iterator[Any], to_page: Any) -> Iterator[Drawn]:
    """The library's own wrappers take several times as long, and some files draw each letter apart."""
    left, bottom, right, top, size = (c_float() for _ in range(5))
    matrix = raw.FS_MATRIX()
    for handle in handles:
        kind = raw.FPDFPageObj_GetType(handle)
        raw.FPDFPageObj_GetBounds(handle, left, bottom, right, top)
        bounds = (left.value, bottom.value, right.value, top.value)
        if to_page:
            bounds = to_page.on_rect(*bounds)
        if kind not in (TEXT, raw.FPDF_PAGEOBJ_FORM):
            yield Drawn(kind, handle, bounds)
            continue
        raw.FPDFPageObj_GetMatrix(handle, matrix)
        placing = pdfium.PdfMatrix.from_raw(matrix).multiply(to_page) if to_page else matrix
        if kind == TEXT:
            raw.FPDFTextObj_GetFontSize(handle, size)
            angle = degrees(atan2(placing.b * size.value, placing.a * size.value))
            yield Drawn(kind, handle, bounds, angle, abs(size.value) * hypot(placing.c, placing.d))
        else:
            count = raw.FPDFFormObj_CountObjects(handle)
            inner = [raw.FPDFFormObj_GetObject(handle, index) for index in range(count)]
            yield from _drawn(iter(inner), pdfium.PdfMatrix.from_raw(placing))
