"""Blind review of several methods' extracts, and editors' own picks."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random, randrange, sample
from typing import Any

import orjson

from kivonat.desk.feedback import Feedback
from kivonat.errors import Refused
from kivonat.messages import Decision, Result, Sentence
from kivonat.models.part import fingerprint
from kivonat.search.library import MOST_HITS, Library
from kivonat.search.parsing import everything
from kivonat.stages.pipeline import summarise
from kivonat.stages.setup import Setup

_SPARE_IDS = 20  # beyond those already graded, as a stored result may be unreadable


def next_to_review(feedback: Feedback, library: Library, editor: str) -> Result | None:
    """One that the editor has not graded. Every second is one that others have, to measure agreement."""
    with feedback.open() as store:
        # Those with the fewest editors come first.
        graded = store.execute(
            "SELECT decision, max(editor = ?) AS is_own FROM reviews WHERE editor IS NOT NULL"
            " GROUP BY decision ORDER BY count(DISTINCT editor), random()",
            [editor],
        ).fetchall()
    own = {name for name, is_own in graded if is_own}
    by_others = [name for name, is_own in graded if not is_own]
    any_other = [name for name in _some_ids(library, len(own) + _SPARE_IDS) if name not in own]
    names = any_other + by_others if len(own) % 2 else by_others + any_other
    return next(filter(None, map(library.result, names)), None)


def _some_ids(library: Library, count: int) -> list[str]:
    """A random stretch of the newest decisions, shuffled."""
    total = min(library.index.search(everything(), 1).total, MOST_HITS)
    if not (count := min(count, total)):
        return []
    hits = library.index.search(everything(), count, randrange(total - count + 1), by_date=True).hits
    return [name for name, _ in sample(hits, len(hits))]


def blind_extracts(result: Result, setup: Setup, seed: str) -> list[Result]:
    usual = Setup(model=setup.model)
    setups = [usual, replace(usual, method="jogtar"), replace(usual, vectoriser="tfidf", selector="kmeans")]
    Random(seed).shuffle(setups)
    return [summarise(_decision_of(result), each) for each in setups]


def _review_row(editor: str, extract: Result) -> dict[str, Any]:
    """The columns by which a later grade replaces an earlier one."""
    made_by = {"method": extract.made_by.method, "model": extract.made_by.model}
    return {"editor": editor, "decision": extract.id, "version": extract.version} | made_by


def save_grades(
    feedback: Feedback, editor: str, sheet: str, extracts: Sequence[Result], grades: Sequence[int]
) -> None:
    rows = [
        _review_row(editor, extract) | {"sheet": sheet, "grade": grade}
        for extract, grade in zip(extracts, grades, strict=True)
    ]
    feedback.put("reviews", *rows)


def own_grades(feedback: Feedback, editor: str, extracts: Sequence[Result]) -> list[int | None]:
    rows = (feedback.row("reviews", **_review_row(editor, extract)) for extract in extracts)
    return [row["grade"] if row else None for row in rows]


def segments_of(result: Result) -> list[Sentence]:
    return summarise(_decision_of(result), Setup(), explain=True).segments or []


def _decision_of(result: Result) -> Decision:
    return Decision(result.id, result.text, result.version, result.language)


def save_picks(feedback: Feedback, editor: str, result: Result, starts: Sequence[int]) -> None:
    """Each sentence is kept as its span and a fingerprint, by which it is found again in a corrected text."""
    picked = [part for part in segments_of(result) if part.start in starts]
    if not picked or len(picked) != len(set(starts)):
        raise Refused("wrong_schema", "pick at least one of the decision's sentences")
    sentences = orjson.dumps([(part.start, part.end, fingerprint(part.text)) for part in picked]).decode()
    row = {"editor": editor, "decision": result.id, "version": result.version, "sentences": sentences}
    feedback.put("picks", row)


def own_picks(feedback: Feedback, editor: str, decision: str, segments: Sequence[Sentence]) -> set[int]:
    """Where the sentences that the editor picked start now."""
    row = feedback.row("picks", editor=editor, decision=decision)
    starts: dict[int, list[int]] = {}
    for part in segments:
        starts.setdefault(fingerprint(part.text), []).append(part.start)
    return {
        start if start in starts[mark] else starts[mark][0]
        for start, _, mark in (orjson.loads(row["sentences"]) if row else [])
        if mark in starts
    }
