"""Which way a page's text runs, and which of it is a stamp or a watermark."""

from collections import defaultdict

from kivonat.documents.pdf_drawing import Bounds, Box, Drawn, Frame

_ANGLES = (0, 90, 180, 270)
_SKEW = 5  # degrees: a scan seldom lies straight
_LEAST_BODY = 60  # ems, or about two lines
_LARGE, _HUGE = 2, 4  # times the size of the page's text


def frame_of(texts: list[Drawn], bounds: Bounds, expected: tuple[int, ...]) -> Frame:
    """A short page may have less text than its stamp, so only the middle of a page can surprise us."""
    if all(_runs_at(text, expected[0]) for text in texts):
        return Frame(bounds, expected[0])
    whole, middle = dict.fromkeys(_ANGLES, 0.0), dict.fromkeys(_ANGLES, 0.0)
    for angle in _ANGLES:
        frame = Frame(bounds, angle)
        for text in texts:
            if _runs_at(text, angle):
                box = frame.box(text.bounds)
                whole[angle] += _ems(text, box)
                middle[angle] += _ems(text, box) if frame.is_inside_margins(box.middle) else 0
    bodies = [angle for angle in _ANGLES if middle[angle] >= _LEAST_BODY]
    return Frame(bounds, max(bodies or expected, key=whole.__getitem__))


def stamps_among(texts: list[Drawn], frame: Frame) -> list[Drawn]:
    """Text that is turned, or that is written large across the page's own."""
    turned = [text for text in texts if not _runs_at(text, frame.angle)]
    level = [(text, frame.box(text.bounds)) for text in texts if _runs_at(text, frame.angle)]
    ems_by_size: dict[float, float] = defaultdict(float)
    for text, box in level:
        ems_by_size[text.size] += _ems(text, box)
    usual = max(ems_by_size, key=ems_by_size.__getitem__, default=0.0)
    body = [box for text, box in level if text.size <= _LARGE * usual]
    large = [(text, box) for text, box in level if text.size > _LARGE * usual and box.width > text.size]
    return turned + [
        text for text, box in large if text.size > _HUGE * usual or any(_covers(box, line) for line in body)
    ]


def _runs_at(text: Drawn, angle: int) -> bool:
    return abs((text.angle - angle + 180) % 360 - 180) <= _SKEW


def _ems(text: Drawn, box: Box) -> float:
    return box.width / text.size if text.size else 0.0


def _covers(box: Box, line: Box) -> bool:
    return box.top < line.middle < box.bottom and min(box.right, line.right) > max(box.left, line.left)
