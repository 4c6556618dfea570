"""From scores to an extract. The selectors only score; choosing happens here."""

import numpy as np

from kivonat.choosing.candidates import Candidates
from kivonat.choosing.kmeans import cosines_to
from kivonat.models.ranker import Plan
from kivonat.models.vectors import Floats

_REPEAT_COSINE = 0.985
LEAST_NOVELTY = 0.25
# A sentence is worth more up to this many words, and less beyond it.
_FULL_WORDS = 60
_LEAST_SCORE = 0.01


def best_without_repeats(candidates: Candidates, scores: Floats, count: int) -> list[int]:
    """The published method's choice."""
    open_scores = scores.copy()
    chosen: list[int] = []
    while len(chosen) < count and np.isfinite(open_scores).any():
        chosen.append(best := int(open_scores.argmax()))
        open_scores[cosines_to(candidates.vectors, best) > _REPEAT_COSINE] = -np.inf
        open_scores[best] = -np.inf
    return chosen


def by_overlap(candidates: Candidates, worths: Floats, count: int) -> list[int]:
    """Take the sentence that adds most, again and again. What is already said adds nothing."""
    chosen: list[int] = []
    for _ in range(count):
        novelty = novelty_of(candidates, chosen)
        if not (is_open := novelty >= LEAST_NOVELTY).any():
            break
        chosen.append(int(np.where(is_open, worths * np.sqrt(novelty), -1).argmax()))
    return chosen


def novelty_of(candidates: Candidates, chosen: list[int]) -> Floats:
    """The share of each candidate's word pairs that the chosen ones lack."""
    if not chosen:
        return np.ones(len(candidates), np.float32)
    said, bounds = np.zeros(len(candidates.pairs), np.float32), candidates.encoded.bounds
    for row in chosen:
        said[candidates.pairs[bounds[row] : bounds[row + 1]]] = 1
    return np.asarray(1 - candidates.mean_by_sentence(said.take(candidates.pairs)), np.float32)


def worth(candidates: Candidates, scores: Floats, plan: Plan) -> Floats:
    share = candidates.lengths / np.float32(_FULL_WORDS)
    positive = np.logaddexp(0, scores / _LEAST_SCORE) * _LEAST_SCORE
    return np.asarray(
        positive * np.minimum(share, 1) ** plan.fullness / np.sqrt(np.maximum(share, 1)), np.float32
    )
