"""The parts of a decision that can be searched alone."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from kivonat.messages import Result, Role, Sentence, Voice
from kivonat.search.backend import PARTS, Part
from kivonat.stages.pipeline import sentences_of

Span = tuple[int, int]

_PART_OF: dict[Role | None, Part] = {"facts": "facts", "reasoning": "reasoning", "headnote": "headnote"}


def parts_of(result: Result) -> Iterator[tuple[Part, Span]]:
    """Each run of sentences that belongs to a part, in reading order."""
    spoken: Sequence[Voice | Sentence] = result.voices or sentences_of(result)
    for part, run in groupby(spoken, lambda each: _PART_OF.get(each.role)):
        if part:
            voices = list(run)
            yield part, (voices[0].start, voices[-1].end)


def key_in(part: Part, key: str) -> str:
    """The term of a citation that stands in this part."""
    return f"{part}: {key}"


def without_part(term: str) -> str:
    part, _, key = term.partition(": ")
    return key if part in PARTS else term
