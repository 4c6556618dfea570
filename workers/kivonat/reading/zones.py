"""The fixed frame of a decision: header, ruling, grounds, closing, and any dissent after it."""

from dataclasses import dataclass

from kivonat.languages.cues import Cue, having
from kivonat.reading.outline import Outline
from kivonat.reading.points import numbered_points
from kivonat.reading.splitter import find_announcement

_LONGEST_HEADER = 60  # segments
_STOPS = (".", "!", "?", "”", '"')


@dataclass(frozen=True)
class Zones:
    """The index of each zone's first segment. A zone that is missing is empty."""

    ruling: int
    grounds: int
    closing: int
    dissent: int


def find_zones(outline: Outline) -> Zones:
    place = outline.kind.ruling if outline.kind else "first"
    ruling, grounds = _STARTS[place](outline)
    closing = _closing(outline, grounds)
    dissents = (index for index, name in outline.headings.items() if name == "dissent" and index > grounds)
    dissent = next(dissents, len(outline.texts))
    return Zones(ruling, grounds, min(closing, dissent), dissent)


def _ruling_first(outline: Outline) -> tuple[int, int]:
    grounds = outline.first_heading("grounds")
    if grounds is not None and grounds > max(_LONGEST_HEADER, 0.8 * len(outline.texts)):
        grounds = None
    ruling = _announced_ruling(outline, grounds)
    is_announced = ruling is not None
    if ruling is None:
        ruling = _unannounced_ruling(outline, grounds)
    if grounds is None:
        grounds = _end_of_ruling(outline, ruling, is_announced)
    return ruling, grounds


def _ruling_last(outline: Outline) -> tuple[int, int]:
    """The grounds follow the header, and their last heading marks the ruling."""
    first = next(iter(outline.headings), _LONGEST_HEADER)
    grounds = first if first < _LONGEST_HEADER else _unannounced_ruling(outline, None)
    return grounds, grounds


def _ruling_in_points(outline: Outline) -> tuple[int, int]:
    """The points stand together before their reasons, or else each is followed by its own."""
    points, again = numbered_points(outline)
    heading = outline.first_heading("grounds")
    if not points or (heading is not None and heading < points[0]):
        return _ruling_first(outline)
    return points[0], min((end for end in (heading, again) if end is not None), default=points[0])


_STARTS = {"first": _ruling_first, "last": _ruling_last, "points": _ruling_in_points}


def _announced_ruling(outline: Outline, grounds: int | None) -> int | None:
    limit = grounds if grounds is not None else _LONGEST_HEADER
    first_in_body = next((i for i, name in outline.headings.items() if name != "disposition"), limit)
    heading = outline.first_heading("disposition")
    if heading is not None and heading < min(limit, first_in_body):
        return heading
    if end := find_announcement(outline.text, outline.splitting):
        return next((i for i, part in enumerate(outline.segments[: limit + 1]) if part.start >= end), None)
    return None


def _unannounced_ruling(outline: Outline, grounds: int | None) -> int:
    if grounds is not None:
        for index in range(grounds):
            if outline.cues[index] & Cue.ORDERS:
                return index
    for index, text in enumerate(outline.texts[:grounds]):
        is_sentence = text.endswith(_STOPS) and not text[-2:-1].isdigit() and text.count(" ") > 1
        is_body = index in outline.headings or outline.segments[index].paragraph or len(text) > 300
        if is_body or (is_sentence and not outline.layout.header_line.match(text)):
            return index
    return grounds or 0


def _end_of_ruling(outline: Outline, ruling: int, is_announced: bool) -> int:
    """With no heading over the grounds, the ruling lasts while its sentences give orders."""
    index = ruling + (outline.headings.get(ruling) == "disposition")
    first = index
    while index < len(outline.texts) and index not in outline.headings:
        gives_orders = outline.cues[index] & (Cue.ORDERS | Cue.COSTS | Cue.REMEDY | Cue.PROCEDURE)
        if index == first:
            gives_orders = is_announced or outline.cues[index] & Cue.ORDERS
        if not gives_orders:
            break
        index += 1
    return index


def _closing(outline: Outline, grounds: int) -> int:
    count = len(outline.texts)
    layout = outline.layout
    signatures = having(outline.masks, Cue.SIGNATURE).nonzero()[0].tolist()
    above_a_signature = {at - distance for at in signatures for distance in range(4)}
    # A short decision with no grounds has its closing right after the ruling.
    for index in range(max(grounds, 1), count):
        text = outline.texts[index]
        if outline.headings.get(index) == "closing" or (index > count / 2 and layout.source_note.match(text)):
            return index
        if outline.kind and outline.kind.closing.match(text):
            return index
        is_signed = index in above_a_signature
        may_be_dated = (is_signed or index >= count - 4) and ("20" in text[:56] or "19" in text[:56])
        dated = may_be_dated and layout.signed_on.match(text)
        if dated and (is_signed or dated.end() > len(text) - 40):
            return index
    index = count
    while (
        index > max(grounds, 1)
        and outline.cues[index - 1] & Cue.SIGNATURE
        and len(outline.texts[index - 1]) < 200
    ):
        if outline.texts[index - 1][-1] == "." and outline.texts[index - 1][-4:-1].isalpha():
            break
        index -= 1
    return index
