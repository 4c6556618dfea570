"""What helps a reader around one decision: where its parts and matches are, and how to cite it."""

from collections.abc import Sequence
from itertools import groupby

from kivonat.display.card import date_of
from kivonat.display.reflow import Span
from kivonat.languages.card import card_table
from kivonat.messages import Result, Role, Sentence, Voice
from kivonat.stages.pipeline import sentences_of

_PARTS = ("disposition", "facts", "party", "lower_court", "reasoning", "headnote", "dissent")
_SHARE_OF_THE_LONGEST = 1 / 3
_LONGEST_TO_READ_AGAIN = 200_000
_MOST_JUMPS = 24
_BETWEEN_JUMPS = 600  # characters; nearer matches are on the screen together


def part_starts(result: Result) -> dict[Role, int]:
    """In reading order. A part starts with its first long run, since a stray sentence may stand anywhere."""
    spoken: Sequence[Voice | Sentence] = result.voices or []
    if result.voices is None and len(result.text) <= _LONGEST_TO_READ_AGAIN:
        spoken = sentences_of(result)
    runs: dict[Role, list[Span]] = {}
    for role, run in groupby(spoken, lambda each: each.role):
        if role and role in _PARTS:
            voices = list(run)
            runs.setdefault(role, []).append((voices[0].start, voices[-1].end))
    starts = {role: _first_long(spans) for role, spans in runs.items()}
    return dict(sorted(starts.items(), key=lambda part: part[1]))


def _first_long(spans: list[Span]) -> int:
    enough = _SHARE_OF_THE_LONGEST * max(end - start for start, end in spans)
    return next(start for start, end in spans if end - start >= enough)


def jumps_to(matches: Sequence[Span]) -> list[int]:
    """The first match of each cluster. Where there are many, they are spread over the whole text."""
    apart = max(_BETWEEN_JUMPS, (matches[-1][0] - matches[0][0]) // _MOST_JUMPS + 1) if matches else 0
    jumps: list[int] = []
    for start, _ in matches:
        if not jumps or start - jumps[-1] >= apart:
            jumps.append(start)
    return jumps


def reference_to(result: Result, place: int | None) -> str | None:
    """In the decision's own language, with the number of the paragraph at that place."""
    if not result.case_number:
        return None
    spoken: Sequence[Voice | Sentence] = result.voices or result.sentences
    at = (each.paragraph for each in spoken if place is not None and each.start <= place < each.end)
    date, paragraph = date_of(result.decided, card_table(result.language).words), next(at, None)
    named = [result.court, result.case_number, date and f"({date})", f"[{paragraph}]" if paragraph else None]
    return " ".join(" ".join(filter(None, named)).split())
