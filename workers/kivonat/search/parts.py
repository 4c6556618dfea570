"""The parts of a decision that can be searched alone."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from kivonat.messages import Result, Role, Sentence, Voice
from kivonat.search.backend import PARTS, Part

Span = tuple[int, int]

_PART_OF: dict[Role | None, Part] = {"facts": "facts", "reasoning": "reasoning", "headnote": "headnote"}


def parts_of(result: Result) -> Iterator[tuple[Part, Span]]:
    """Each run of sentences that belongs to a part, in reading order."""
    spoken: Sequence[Voice | Sentence] = result.voices or _read_again(result)
    for part, run in groupby(spoken, lambda each: _PART_OF.get(each.role)):
        if part:
            voices = list(run)
            yield part, (voices[0].start, voices[-1].end)


def gist_of(result: Result) -> list[str]:
    """The extract's sentences, and the headnote if there is one."""
    return [*(sentence.text for sentence in result.sentences), *filter(None, [result.headnote])]


def _read_again(result: Result) -> list[Sentence]:
    """Only the first release's results need the stages, so a search does not load them."""
    from kivonat.stages.pipeline import sentences_of

    return sentences_of(result)


def key_in(part: Part, key: str) -> str:
    """The term of a citation that stands in this part."""
    return f"{part}: {key}"


def without_part(term: str) -> str:
    part, _, key = term.partition(": ")
    return key if part in PARTS else term
