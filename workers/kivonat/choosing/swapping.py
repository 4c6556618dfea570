"""Swapping a sentence that would mislead for a sound one that is nearly as good."""

from collections.abc import Sequence

from kivonat.choosing.candidates import Candidates
from kivonat.languages.cues import Cue
from kivonat.reading.flaws import Flaw

_NEXT_RANKED = 6
_NEARLY_AS_GOOD = 0.85
_MOST_SHARED_WORDS = 0.6


def swap_flawed(
    candidates: Candidates, scores: Sequence[float], rows: list[int]
) -> tuple[list[int], list[str]]:
    """The rows after swapping, in order, and the problem of each that was swapped out."""
    rows, problems = sorted(rows), []
    for row in list(rows):
        flaw = candidates.flaw_of(row, rows)
        if flaw and (better := replacement(candidates, scores, rows, row, flaw)) is not None:
            rows = sorted({*rows, better} - {row})
            problems.append(flaw.problem)
    return rows, problems


def replacement(
    candidates: Candidates, scores: Sequence[float], rows: list[int], flawed: int, flaw: Flaw
) -> int | None:
    places = [
        label.role if label.role in ("disposition", "reasoning") else None for label in candidates.labels
    ]
    # A cut sentence says what the source does not, so any sound one is better.
    least = 0 if flaw.problem == "cut" else _NEARLY_AS_GOOD * scores[flawed]
    rivals = [
        row
        for row, score in enumerate(scores)
        if score > 0 and score >= least and places[row] == places[flawed] and row not in rows
    ]
    kept = [set(candidates.texts[row].lower().split()) for row in rows if row != flawed]
    for row in sorted(rivals, key=lambda row: -scores[row])[:_NEXT_RANKED]:
        words = set(candidates.texts[row].lower().split())
        repeats = any(len(words & other) > _MOST_SHARED_WORDS * min(len(words), len(other)) for other in kept)
        restates = places[row] == "reasoning" and candidates.cues[row] & Cue.RULED
        if not repeats and not restates and not candidates.flaw_of(row, rows):
            return row
    return None
