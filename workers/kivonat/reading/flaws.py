"""What misleads when a verbatim sentence is read out of its context."""

from bisect import bisect_left
from collections.abc import Container, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kivonat.languages import language_for
from kivonat.languages.cues import Cue, Masks, having
from kivonat.messages.internal import Reading, Source

_REACH = 40
_NAMES_A_SPEAKER = Cue.PARTY | Cue.PLEADING | Cue.CLAIM | Cue.AUTHORITY | Cue.THE_COURT | Cue.FACTS
_NAMES_A_SPEAKER |= (
    Cue.FIRST_INSTANCE | Cue.SECOND_INSTANCE | Cue.COUNTY_COURT | Cue.APPEAL_COURT | Cue.TOP_COURT
)


class Flaw(NamedTuple):
    """Both spans count in the decision."""

    type: str
    problem: str
    span: tuple[int, int]
    source: tuple[int, int]
    meaning: str | None = None


def flaws_of(source: Source, reading: Reading, index: int, chosen: Container[int]) -> Iterator[Flaw]:
    """Of the segment with this index, when it is shown with the chosen ones."""
    yield from _cuts(source, reading, index)
    part, before = source.segments[index], source.segments[max(0, index - 1)]
    cues = reading.cues[index]
    if cues & Cue.REFERS_BACK and index and index - 1 not in chosen:
        opening = source.text[part.start : part.end].split(maxsplit=1)[0]
        yield Flaw("opening", "dangling", (part.start, part.start + len(opening)), (before.start, before.end))
    label = reading.labels[index]
    if cues & Cue.CONCEDES and label.speaker == "reasoning" and index + 1 not in chosen:
        for after in source.segments[index + 1 : index + 2]:
            if concedes(np.array([cues]), np.array([reading.cues[index + 1]]))[0]:
                yield Flaw("contrast", "concession", (part.start, part.end), (after.start, after.end))
    if label.retells or (label.role in ("party", "lower_court") and not cues & _NAMES_A_SPEAKER):
        yield Flaw(label.speaker, "other_voice", (part.start, part.end), (before.start, part.end))


def concedes(cues: Masks, following: Masks) -> NDArray[np.bool_]:
    """Without the "however" that follows it, such a sentence reads as the opposite of what the court held."""
    return np.asarray(
        having(cues, Cue.CONCEDES) & ~having(cues, Cue.CONTRASTS) & having(following, Cue.CONTRASTS)
    )


def _cuts(source: Source, reading: Reading, index: int) -> Iterator[Flaw]:
    """What the source has across either end of the sentence."""
    text, part = source.text, source.segments[index]
    quantity = language_for(source.language).splitting.quantity
    for edge in (part.start, part.end):
        spans = []
        if any(map(str.isdigit, text[max(0, edge - 12) : edge + 4])):
            nearby = quantity.finditer(text, max(0, edge - _REACH), edge + _REACH)
            spans += [(str(found.lastgroup), *found.span()) for found in nearby]
        last = bisect_left(reading.citations, edge, key=lambda cited: cited.start)
        spans += [
            (cited.kind, cited.start, cited.end) for cited in reading.citations[max(0, last - 1) : last]
        ]
        yield from (
            Flaw(kind, "cut", (start, end), (start, end)) for kind, start, end in spans if start < edge < end
        )
    following = text[part.end : part.end + _REACH].split()[:2]
    if (
        following
        and following[0].islower()
        and not language_for(source.language).wording.negations.isdisjoint(following)
    ):
        last_word = text[part.start : part.end].split()[-1]
        yield Flaw("negation", "cut", (part.end - len(last_word), part.end), (part.start, part.end + _REACH))
