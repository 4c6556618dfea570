"""The passages of a decision that best show why a query found it."""

import math
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from operator import attrgetter
from typing import Annotated

from msgspec import Meta, Struct

from kivonat.languages.spelling import supported
from kivonat.messages import Result, Role, Sentence, Voice
from kivonat.reading.splitter import split
from kivonat.search.marks import Mark, merged
from kivonat.search.parts import Span

_MOST_PASSAGES = 3
_LONGEST_PASSAGE = 450
_FOR_A_CITATION = 3
_SHARE_OF_THE_BEST = 0.4  # below it, a passage is not worth its room
# Between passages with the same words, the deciding court's own comes first.
_FOR_A_SPEAKER: dict[Role | None, float] = {
    "headnote": 0.3,
    "reasoning": 0.25,
    "disposition": 0.15,
    "facts": 0.15,
    "lower_court": 0.1,
    "party": 0.1,
    "dissent": 0.1,
}
_SPACE = re.compile(r"\s+")


class Match(Struct):
    """A sentence of the decision that has what was sought, or a stretch of a long one."""

    text: str
    start: int
    end: int
    role: Annotated[Role | None, Meta(description="Who speaks, if that is known.")]
    paragraph: int | None
    marks: Annotated[list[Span], Meta(description="Each match's start and end in the decision's text.")]
    cut_before: bool = False
    cut_after: bool = False


def matches_of(result: Result, marks: list[Mark]) -> list[Match]:
    """Best first: more of the query's terms, those that are rare in the decision, and the court's voice."""
    counts = Counter(mark.term for mark in marks)
    weights = {
        mark.term: (_FOR_A_CITATION if mark.is_citation else 1) + 1 / math.sqrt(counts[mark.term])
        for mark in marks
    }

    def weight(some: Sequence[Mark]) -> float:
        # One word may answer several stems.
        return sum(weights[term] for term in sorted(set({mark[:2]: mark.term for mark in some}.values())))

    voices: Sequence[Voice | Sentence] = result.voices or result.sentences
    groups: dict[int, list[Mark]] = defaultdict(list)
    for mark in marks:
        voice = _voice_at(voices, mark.start)
        groups[voice.start if voice else mark.start - mark.start % _LONGEST_PASSAGE].append(mark)

    def score(group: list[Mark]) -> float:
        voice = _voice_at(voices, group[0].start)
        return weight(group) + _FOR_A_SPEAKER.get(voice.role if voice else None, 0)

    ranked = sorted(groups.values(), key=score, reverse=True)
    matches: list[Match] = []
    for group in ranked[: 4 * _MOST_PASSAGES]:
        if len(matches) == _MOST_PASSAGES or weight(group) < _SHARE_OF_THE_BEST * weight(ranked[0]):
            break
        windows = [
            [each for each in group if 0 <= each.start - first.start < _LONGEST_PASSAGE / 2]
            for first in group[:20]
        ]
        match = _match_around(result, voices, max(windows, key=weight), marks)
        if not any(
            each.text == match.text or (each.start < match.end and match.start < each.end) for each in matches
        ):
            matches.append(match)
    return matches


def matched_words(result: Result, marks: list[Mark]) -> list[str]:
    return list(dict.fromkeys(" ".join(result.text[start:end].split()) for start, end in merged(marks)))


def _voice_at(voices: Sequence[Voice | Sentence], place: int) -> Voice | Sentence | None:
    at = bisect_right(voices, place, key=attrgetter("start")) - 1
    return voices[at] if at >= 0 and place < voices[at].end else None


def _match_around(
    result: Result, voices: Sequence[Voice | Sentence], window: list[Mark], marks: list[Mark]
) -> Match:
    voice = _voice_at(voices, window[0].start)
    whole = (voice.start, voice.end) if voice else _sentence_at(result, window[0].start)
    first, last = (
        window[0].start,
        max(each.end for each in window if each.start < max(whole[1], window[0].end)),
    )
    start, end = _cut(result.text, (min(whole[0], first), max(whole[1], last)), (first, last))
    return Match(
        result.text[start:end],
        start,
        end,
        voice.role if voice else None,
        voice.paragraph if voice else None,
        merged([each for each in marks if start <= each.start and each.end <= end]),
        cut_before=start > whole[0],
        cut_after=end < whole[1],
    )


def _sentence_at(result: Result, place: int) -> Span:
    """For text that has no voice, such as a heading, or all of a result from the first release."""
    offset = max(0, place - 2 * _LONGEST_PASSAGE)
    around = split(result.text[offset : place + 2 * _LONGEST_PASSAGE], supported(result.language))
    spans = ((offset + each.start, offset + each.end) for each in around)
    return next((span for span in spans if place < span[1]), (place, place))


def _cut(text: str, whole: Span, kept: Span) -> Span:
    """At most a passage's length around what must be kept, between words."""
    room = max(0, _LONGEST_PASSAGE - (kept[1] - kept[0]))
    start = max(whole[0], min(kept[0] - room // 2, whole[1] - _LONGEST_PASSAGE))
    end = min(whole[1], max(kept[1], start + _LONGEST_PASSAGE))
    if start > whole[0]:
        gap = _SPACE.search(text, start, kept[0])
        start = gap.end() if gap else kept[0]
    if end < whole[1]:
        end = max((gap.start() for gap in _SPACE.finditer(text, kept[1], end)), default=kept[1])
    return start, end
