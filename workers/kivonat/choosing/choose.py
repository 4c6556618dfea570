"""From scores to an extract. The selectors only score; choosing happens here."""

import numpy as np
from numpy.typing import NDArray

from kivonat.choosing.candidates import CONTEXT, REASONS, RULING, Candidates
from kivonat.choosing.kmeans import cosines_to
from kivonat.models.ranker import Plan
from kivonat.models.vectors import Floats

_REPEAT_COSINE = 0.985
_LEAST_NOVELTY = 0.25
# A sentence is worth more up to this many words, and less beyond it.
_FULL_WORDS = 60
_LEAST_SCORE = 0.01
# A lawyer looks for these two, however seldom a training set's summaries quote them.
_CLAIM_BONUS, _QUESTION_BONUS = np.float32(0.15), np.float32(0.05)
_FOR_A_STOCK_SENTENCE = np.float32(0.4)


def best_without_repeats(candidates: Candidates, scores: Floats, count: int) -> list[int]:
    """The published method's choice."""
    open_scores = scores.copy()
    chosen: list[int] = []
    while len(chosen) < count and np.isfinite(open_scores).any():
        chosen.append(best := int(open_scores.argmax()))
        open_scores[cosines_to(candidates.vectors, best) > _REPEAT_COSINE] = -np.inf
        open_scores[best] = -np.inf
    return chosen


def by_plan(candidates: Candidates, scores: Floats, count: int, plan: Plan) -> list[int]:
    """Take the sentence that adds most, again and again. What is already said adds nothing."""
    worths = worth(candidates, scores, plan)
    said = np.zeros(len(candidates.pairs), np.bool_)
    chosen: list[int] = []
    for part in _places(count) if plan.tells_story else [None] * count:
        novelty = 1 - candidates.mean_by_sentence(said[candidates.pairs])
        is_open = novelty >= _LEAST_NOVELTY
        if not is_open.any():
            break
        is_open = _narrowed(is_open, candidates, part)
        chosen.append(best := int(np.where(is_open, worths * np.sqrt(novelty), -1).argmax()))
        said[candidates.pairs[slice(*candidates.encoded.bounds[best : best + 2])]] = True
    return chosen


def worth(candidates: Candidates, scores: Floats, plan: Plan) -> Floats:
    if plan.tells_story:
        scores = np.asarray(
            scores + _CLAIM_BONUS * candidates.claim + _QUESTION_BONUS * candidates.question, np.float32
        )
        scores *= np.where(candidates.is_stock, _FOR_A_STOCK_SENTENCE, np.float32(1))
    share = candidates.lengths / np.float32(_FULL_WORDS)
    positive = np.logaddexp(0, scores / _LEAST_SCORE) * _LEAST_SCORE
    return np.asarray(
        positive * np.minimum(share, 1) ** plan.fullness / np.sqrt(np.maximum(share, 1)), np.float32
    )


def _places(count: int) -> list[int | None]:
    """What the sentences are for, the most needed first. None is whatever is best."""
    return [REASONS, RULING, CONTEXT, REASONS, REASONS, *[None] * count][:count]


def _narrowed(is_open: NDArray[np.bool_], candidates: Candidates, part: int | None) -> NDArray[np.bool_]:
    """A part that the decision lacks leaves its place to the court's reasons, or to anything."""
    for wanted in () if part is None else (part, REASONS):
        narrowed: NDArray[np.bool_] = is_open & (candidates.parts == wanted)
        if narrowed.any():
            return narrowed
    return is_open
