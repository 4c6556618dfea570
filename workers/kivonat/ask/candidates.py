"""The decisions that may answer a question, with what is measured of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log

from kivonat.ask.likeness import Likeness
from kivonat.ask.passages import Precedent
from kivonat.ask.question import Question, in_known_parts
from kivonat.ask.ranking import Features, Steps, encoded
from kivonat.ask.recall import recall
from kivonat.messages import Result
from kivonat.models.asker import Spread
from kivonat.search.library import Library
from kivonat.search.parts import gist_of
from kivonat.search.records import read_result

_CACHED_CASES = 200


@dataclass(frozen=True)
class Candidate:
    case: Precedent
    match: Features  # the same whichever other decisions the index has
    standing: Features  # what only helps to put the candidates in order

    @property
    def features(self) -> Features:
        return self.match | self.standing


class Finder:
    def __init__(self, library: Library, spread: Spread, steps: Steps) -> None:
        self._library, self._index, self._spread, self._steps = library, library.index, spread, steps
        # By the stored bytes, so that a correction or a withdrawal is never answered from memory.
        self._case = lru_cache(_CACHED_CASES)(_read_case)

    def likeness_to(self, question: Question) -> Likeness:
        return Likeness(
            in_known_parts(question, self._index) if self._steps.rewrite else question, self._spread
        )

    def candidates(self, likeness: Likeness, without: Sequence[str] = ()) -> list[Candidate]:
        if not likeness.words:
            return []
        recalled = recall(self._index, likeness, without, by_vectors=self._steps.vectors)
        stored = self._library.stored(list(recalled))
        cases = (self._case(stored[name]) for name in recalled if name in stored)
        return [
            Candidate(case, likeness.of_case(case), self._standing(likeness.question, case, recalled))
            for case in cases
            if case and len(case.answers)
        ]

    def _standing(self, question: Question, case: Precedent, recalled: dict[str, float]) -> Features:
        result = case.result
        share = 2 * recalled[result.id]
        features = {"recall": share, "recall, for a story": share * question.is_story}
        if self._steps.intent:
            area = result.brief.area if result.brief else None
            features["area"] = question.areas[area or ""] / (question.areas.total() + 0.5)
        if self._steps.encoder:
            asked, gist = f"{question.content} {question.point}", gist_of(result)
            vectors = encoded([asked, *gist])
            features["encoder"] = 5 * max((float(vectors[each] @ vectors[asked]) for each in gist), default=0)
        return features


def gate_features(likeness: Likeness, candidate: Candidate) -> Features:
    """A long question shares more with any decision, and a story shares less even with the right one."""
    question = likeness.question
    return candidate.match | {
        "always": 3,
        "story": question.is_story,
        "size": log(likeness.size),
        "keywords": log(len(question.keywords)),
    }


def _read_case(stored: bytes) -> Precedent | None:
    result = read_result(stored)
    return Precedent(result) if isinstance(result, Result) else None
