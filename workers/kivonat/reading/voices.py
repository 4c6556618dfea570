"""Who speaks in the other kinds of decision, where headings and a sentence's subject say so outright."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from kivonat.messages import Role
from kivonat.messages.internal import Label
from kivonat.reading.outline import Outline
from kivonat.reading.points import numbered_points
from kivonat.reading.zones import Zones

OWN_VOICES = ("reasoning", "disposition", "headnote")  # in which the deciding court speaks for itself
_OTHERS = ("party", "lower_court")
_SUBJECT_REACH = 300


class _Voice(NamedTuple):
    role: Role | None  # None before the reasons, where a sentence is anything but one of them
    is_sure: bool


def with_named_voices(labels: list[Label], outline: Outline, zones: Zones) -> list[Label]:
    """A labeller knows ordinary judgments best, so here it only decides what the text leaves open."""
    if not outline.kind or not outline.kind.voice:
        return labels
    voices = _voices(outline, zones, _reasons_start(labels, outline, zones))
    grounds = map(_settled, labels[zones.grounds : zones.closing], voices)
    return [*labels[: zones.grounds], *grounds, *labels[zones.closing :]]


def _settled(label: Label, voice: _Voice) -> Label:
    if voice.role is None:
        return Label(label.retells or "facts") if label.role == "reasoning" else label
    may_be_anothers = voice.role == "reasoning" and not voice.is_sure and label.speaker in _OTHERS
    return label if may_be_anothers or label.speaker in (voice.role, "headnote") else Label(voice.role)


def named_voice(outline: Outline, index: int) -> Role | None:
    pattern = outline.kind and outline.kind.voice
    found = pattern and pattern.match(" ".join(outline.texts[index][:_SUBJECT_REACH].split()))
    return cast(Role, found.lastgroup) if found else None


def _reasons_start(labels: list[Label], outline: Outline, zones: Zones) -> int:
    grounds = range(zones.grounds, zones.closing)
    if outline.kind and outline.kind.ruling == "points":
        return zones.grounds
    headed = next((index for index in grounds if outline.headings.get(index) == "reasoning"), None)
    if headed is not None:
        return headed
    # With no heading, the body first speaks for itself once it has heard someone.
    heard = next((index for index in grounds if named_voice(outline, index) == "party"), zones.grounds)
    rest = range(heard, zones.closing)
    named = next((index for index in rest if named_voice(outline, index) == "reasoning"), None)
    return named or next((index for index in rest if labels[index].role == "reasoning"), zones.closing)


def _voices(outline: Outline, zones: Zones, reasons: int) -> Iterator[_Voice]:
    """A named speaker keeps the floor to the paragraph's end, and a heading's to the next heading."""
    place = outline.kind and outline.kind.ruling
    is_opinion = place == "points"  # and so has no parties
    # Strasbourg gives each speaker a paragraph. Others answer a view in the paragraph that retells it.
    answers_at_once = place == "first"
    points = set(numbered_points(outline)[0] if is_opinion else [])
    section: Role | None = None
    voice: Role | None = None
    for index in range(zones.grounds, zones.closing):
        heading, named = outline.headings.get(index, "grounds"), None
        if heading != "grounds":
            voice = section = None if heading == "facts" and index < reasons else cast(Role, heading)
        elif index == reasons:
            voice = section = "reasoning"
        elif outline.opens_paragraph(index) or (answers_at_once and section == "reasoning"):
            voice = section
        if index in points:
            voice = "disposition"
        elif heading == "grounds" and section in (None, "reasoning", *_OTHERS):
            named = named_voice(outline, index)
            if named == "reasoning" and index >= reasons:
                voice = section = named
            elif named:
                voice = None if named == "reasoning" else named
        yield _Voice(voice, is_opinion or named is not None or heading != "grounds")
