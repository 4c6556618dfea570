"""Finding an editor's sentences again, after the decision's text was corrected."""

from collections.abc import Sequence

from kivonat.errors import Refused
from kivonat.messages import Anchor
from kivonat.messages.internal import Segment
from kivonat.models.part import fingerprint

Span = tuple[int, int]


def touched_by(span: Span, segments: Sequence[Segment]) -> list[Segment]:
    start, end = span
    return [each for each in segments if each.start < end and start < each.end]


def anchor_of(span: Span, text: str, segments: Sequence[Segment]) -> Anchor:
    """It covers the whole sentences that the span touches, since a word beside it may turn its meaning."""
    start, end = span
    touched = touched_by(span, segments)
    if not touched:
        raise Refused("wrong_schema", f"[{start}, {end}] is in none of the decision's sentences")
    first, last = touched[0].start, touched[-1].end
    whole = fingerprint(text[first:last])
    return Anchor(start, end, fingerprint(text[start:end]), len(touched), whole, start - first, last - end)


def found_again(anchor: Anchor, text: str, segments: Sequence[Segment]) -> Span | None:
    """Where the same words stand in the same sentences; of several such places, the nearest to the old."""
    places = [
        (first.start + anchor.lead, last.end - anchor.trail)
        for first, last in zip(segments, segments[anchor.sentences - 1 :], strict=False)
        if fingerprint(text[first.start : last.end]) == anchor.sentences_fingerprint
    ]
    same = [(start, end) for start, end in places if fingerprint(text[start:end]) == anchor.fingerprint]
    return min(same, key=lambda span: abs(span[0] - anchor.start), default=None)
