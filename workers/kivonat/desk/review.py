"""Blind review of several methods' extracts, and editors' own picks as rows to train on."""

import hmac
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

import orjson

from kivonat.desk.feedback import Feedback
from kivonat.errors import Refused
from kivonat.messages import Decision, Result, Sentence
from kivonat.models.part import fingerprint
from kivonat.search.library import Library
from kivonat.stages.pipeline import summarise
from kivonat.stages.setup import Setup


def secret_seed(feedback: Feedback, *parts: object) -> str:
    """A seed that a page's reader cannot work out."""
    return hmac.new(feedback.secret, repr(parts).encode(), "sha256").hexdigest()


def blind_extracts(result: Result, setup: Setup, seed: str) -> list[Result]:
    usual = Setup(model=setup.model)
    setups = [usual, replace(usual, method="jogtar"), replace(usual, vectoriser="tfidf", selector="kmeans")]
    Random(seed).shuffle(setups)
    return [summarise(_decision_of(result), each) for each in setups]


def segments_of(result: Result) -> list[Sentence]:
    return summarise(_decision_of(result), Setup(), explain=True).segments or []


def _decision_of(result: Result) -> Decision:
    return Decision(result.id, result.text, result.version, result.language)


def save_picks(feedback: Feedback, result: Result, starts: Sequence[int]) -> None:
    """Each sentence is kept as its span and a fingerprint, by which it is found again in a corrected text."""
    picked = [part for part in segments_of(result) if part.start in starts]
    if not picked or len(picked) != len(set(starts)):
        raise Refused("wrong_schema", "pick at least one of the decision's sentences")
    sentences = orjson.dumps([(part.start, part.end, fingerprint(part.text)) for part in picked]).decode()
    feedback.add("picks", {"decision": result.id, "version": result.version, "sentences": sentences})


def picked_rows(feedback: Feedback, library: Library, say: Callable[[str], None]) -> Iterator[dict[str, Any]]:
    """A row for each decision, with a reference for each editor's pick."""
    picks: dict[str, list[Any]] = {}
    for row in feedback.rows("picks"):
        picks.setdefault(row["decision"], []).append(orjson.loads(row["sentences"]))
    for name, chosen in picks.items():
        result = library.result(name)
        references = (
            list(dict.fromkeys(filter(None, (_reference(result, each) for each in chosen)))) if result else []
        )
        if result and references:
            yield {"id": name, "language": result.language, "text": result.text, "references": references}
        else:
            say(f"{name}: left out, since the index no longer has the picked sentences")


def _reference(result: Result, picked: list[tuple[int, int, int]]) -> str | None:
    texts = {fingerprint(text := result.text[start:end]): text for start, end, _ in picked}
    if any(mark not in texts for _, _, mark in picked):
        texts = {fingerprint(part.text): part.text for part in segments_of(result)}
    if any(mark not in texts for _, _, mark in picked):
        return None
    return "\n".join(" ".join(texts[mark].split()) for _, _, mark in picked)
