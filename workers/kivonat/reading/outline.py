"""A decision's segments, with what the other modules of this package ask about each."""

import re
from dataclasses import dataclass

from kivonat.languages import language_for
from kivonat.languages.cues import Cue, Masks, find_cues
from kivonat.languages.kinds import Kind
from kivonat.languages.layout import Layout
from kivonat.languages.splitting import Splitting
from kivonat.messages.internal import Segment, Source

_LONGEST_HEADING = 110
OPENING_CHARACTERS = 2500
_VERBS = Cue.ORDERS | Cue.RULED | Cue.VERDICT | Cue.ARGUES
_NUMBERING = re.compile(r"^\(?(?:[IVX]{1,5}|[A-Za-z]|[\d.]{1,6})[.)/]+\s")
_ANY_NUMBERING = re.compile(r"^(?:\(?(?:[IVXivx]{1,5}|[A-Za-z]|\d{1,2})[.)/]{1,2}\s?){1,5}")
_NOT_LETTER = re.compile(r"[\W\d_]+")


@dataclass(frozen=True)
class Outline:
    text: str
    language: str
    segments: list[Segment]
    texts: list[str]
    masks: Masks
    cues: list[int]
    headings: dict[int, str]  # by segment: a role, or "grounds"
    layout: Layout
    splitting: Splitting
    kind: Kind | None  # None for a judgment in an ordinary case

    def opens_paragraph(self, index: int) -> bool:
        before, this = self.segments[index - 1], self.segments[index]
        return index == 0 or before.paragraph != this.paragraph or "\n" in self.text[before.end : this.start]

    def first_heading(self, name: str) -> int | None:
        return next((index for index, found in self.headings.items() if found == name), None)


def outline_of(source: Source) -> Outline:
    layout = language_for(source.language).layout
    texts = source.texts(range(len(source.segments)))
    masks = find_cues(texts, source.language)
    cues = masks.tolist()
    opening = source.text[:OPENING_CHARACTERS]
    kind = next((kind for kind, _ in layout.kinds if kind.opening.match(opening)), None)
    headings = {}
    for index, text in enumerate(texts):
        if (
            len(text) < _LONGEST_HEADING
            and (text[-1] != "." or text.count(" ") < 2)
            and not cues[index] & _VERBS
        ):
            found = kind and kind.heading.fullmatch(
                " ".join(_ANY_NUMBERING.sub("", text).rstrip(":.").split())
            )
            found = found or layout.heading.fullmatch(_NOT_LETTER.sub("", _NUMBERING.sub("", text)).lower())
            if found:
                headings[index] = str(found.lastgroup)
    splitting = language_for(source.language).splitting
    return Outline(
        source.text, source.language, source.segments, texts, masks, cues, headings, layout, splitting, kind
    )
