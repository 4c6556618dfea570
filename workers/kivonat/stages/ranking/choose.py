"""From scores to an extract. The selectors only score; choosing happens here."""

import numpy as np
from numpy.typing import NDArray

from kivonat.models.ranker import Plan
from kivonat.models.vectors import Floats
from kivonat.stages.ranking.kmeans import cosines_to
from kivonat.stages.ranking.sheet import CONTEXT, REASONS, RULING, Sheet

_REPEAT_COSINE = 0.985
_LEAST_NOVELTY = 0.25
# A sentence is worth more up to this many words, and less beyond it.
_FULL_WORDS = 60
_LEAST_SCORE = 0.01
# A lawyer looks for these two, however seldom a training set's summaries quote them.
_CLAIM_BONUS, _QUESTION_BONUS = np.float32(0.15), np.float32(0.05)
_FOR_A_STOCK_SENTENCE = np.float32(0.4)


def best_without_repeats(sheet: Sheet, scores: Floats, count: int) -> list[int]:
    """The published method's choice."""
    open_scores = scores.copy()
    chosen: list[int] = []
    while len(chosen) < count and np.isfinite(open_scores).any():
        chosen.append(best := int(open_scores.argmax()))
        open_scores[cosines_to(sheet.vectors, best) > _REPEAT_COSINE] = -np.inf
        open_scores[best] = -np.inf
    return chosen


def by_plan(sheet: Sheet, scores: Floats, count: int, plan: Plan) -> list[int]:
    """Take the sentence that adds most, again and again. What is already said adds nothing."""
    worths = worth(sheet, scores, plan)
    said = np.zeros(len(sheet.pairs), np.bool_)
    chosen: list[int] = []
    for part in _places(count) if plan.tells_story else [None] * count:
        novelty = 1 - sheet.mean_by_sentence(said[sheet.pairs])
        is_open = novelty >= _LEAST_NOVELTY
        if not is_open.any():
            break
        is_open = _narrowed(is_open, sheet, part)
        chosen.append(best := int(np.where(is_open, worths * np.sqrt(novelty), -1).argmax()))
        said[sheet.pairs[slice(*sheet.encoded.bounds[best : best + 2])]] = True
    return chosen


def worth(sheet: Sheet, scores: Floats, plan: Plan) -> Floats:
    if plan.tells_story:
        scores = np.asarray(
            scores + _CLAIM_BONUS * sheet.claim + _QUESTION_BONUS * sheet.question, np.float32
        )
        scores *= np.where(sheet.is_stock, _FOR_A_STOCK_SENTENCE, np.float32(1))
    share = sheet.lengths / np.float32(_FULL_WORDS)
    positive = np.logaddexp(0, scores / _LEAST_SCORE) * _LEAST_SCORE
    return np.asarray(
        positive * np.minimum(share, 1) ** plan.fullness / np.sqrt(np.maximum(share, 1)), np.float32
    )


def _places(count: int) -> list[int | None]:
    """What the sentences are for, the most needed first. None is whatever is best."""
    return [REASONS, RULING, CONTEXT, REASONS, REASONS, *[None] * count][:count]


def _narrowed(is_open: NDArray[np.bool_], sheet: Sheet, part: int | None) -> NDArray[np.bool_]:
    """A part that the decision lacks leaves its place to the court's reasons, or to anything."""
    for wanted in () if part is None else (part, REASONS):
        narrowed: NDArray[np.bool_] = is_open & (sheet.parts == wanted)
        if narrowed.any():
            return narrowed
    return is_open
