"""Text that a PDF holds and its page does not show."""

from ctypes import c_int, c_uint
from typing import Any

import pypdfium2.raw as raw

from kivonat.documents.pdf_drawing import SHAPE, TEXT, Bounds, Drawn

COVERED = "\x01"  # stands for such a character, so that no offset moves

_DARK, _WHITE, _OPAQUE = 48, 250, 250  # of 255
_LOWEST_BAR, _HIGHEST_BAR = 5, 40  # points: neither a rule nor a panel's shadow
_RECTANGLE = 5  # segments


def unseen_among(drawn: list[Drawn], page: Bounds) -> list[Drawn]:
    """Text off the page, and white or invisible text on no picture. Over one, that may be the work of OCR."""
    texts = [each for each in drawn if each.kind == TEXT]
    modes = [raw.FPDFTextObj_GetTextRenderMode(each.handle) for each in texts]
    is_scan = 2 * modes.count(raw.FPDF_TEXTRENDERMODE_INVISIBLE) >= len(texts)
    inkless = [
        each
        for each, mode in zip(texts, modes, strict=True)
        if (mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE and not is_scan)
        or (mode == raw.FPDF_TEXTRENDERMODE_FILL and _is_white(each))
    ]
    pictures = [each.bounds for each in drawn if each.kind != TEXT and not _is_white(each)] if inkless else []
    return [each for each in texts if not _meet(each.bounds, page)] + [
        each for each in inkless if not any(_meet(each.bounds, one) for one in pictures)
    ]


def black_bars(drawn: list[Drawn]) -> list[Bounds]:
    """A bar with a lighter shape drawn over its middle is only that shape's border."""
    bars: list[Bounds] = []
    for each in drawn:
        if each.kind != SHAPE or each.bounds[3] - each.bounds[1] < _LOWEST_BAR or not _is_filled(each.handle):
            continue
        left, bottom, right, top = each.bounds
        if not _is_dark(raw.FPDFPageObj_GetFillColor, each.handle):
            bars = [bar for bar in bars if not _holds_middle(each.bounds, bar)]
        elif top - bottom <= _HIGHEST_BAR and right - left >= _LOWEST_BAR:
            bars += [each.bounds] if raw.FPDFPath_CountSegments(each.handle) <= _RECTANGLE else []
    return bars


def with_covered_marked(text: str, layer: Any, bars: list[Bounds]) -> str:
    """Light letters on a bar can be read, and stay."""

    def is_covered(index: int) -> bool:
        box = layer.get_charbox(index)
        is_under = any(_holds_middle(bar, box) for bar in bars)
        return is_under and _is_dark(raw.FPDFText_GetFillColor, layer, index)

    return "".join(COVERED if not each.isspace() and is_covered(at) else each for at, each in enumerate(text))


def _is_filled(shape: Any) -> bool:
    fill, stroke = c_int(), c_int()
    return bool(raw.FPDFPath_GetDrawMode(shape, fill, stroke) and fill.value)


def _is_dark(get_colour: Any, *of: Any) -> bool:
    colour = _opaque_colour(get_colour, *of)
    return colour is not None and max(colour) <= _DARK


def _is_white(drawn: Drawn) -> bool:
    colour = (
        _opaque_colour(raw.FPDFPageObj_GetFillColor, drawn.handle) if drawn.kind in (TEXT, SHAPE) else None
    )
    return colour is not None and min(colour) >= _WHITE


def _opaque_colour(get_colour: Any, *of: Any) -> tuple[int, int, int] | None:
    red, green, blue, alpha = c_uint(), c_uint(), c_uint(), c_uint()
    is_known = get_colour(*of, red, green, blue, alpha)
    return (red.value, green.value, blue.value) if is_known and alpha.value >= _OPAQUE else None


def _meet(a: Bounds, b: Bounds) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def _holds_middle(outer: Bounds, inner: Bounds) -> bool:
    x, y = (inner[0] + inner[2]) / 2, (inner[1] + inner[3]) / 2
    return _meet(outer, (x, y, x, y))
