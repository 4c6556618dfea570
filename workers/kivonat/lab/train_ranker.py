"""Ridge regression from a sentence's features to how much of it the reference summary has."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean
from typing import Any

import msgspec
import numpy as np
from scipy.sparse import csr_array, hstack, vstack
from scipy.sparse.linalg import lsqr

from kivonat.choosing import choose
from kivonat.choosing.features import features, gram_buckets, score
from kivonat.lab.cases import Case
from kivonat.models.part import fingerprint
from kivonat.models.ranker import GRAM_BUCKETS, Plan, Ranker
from kivonat.models.vectors import Floats
from kivonat.stages.setup import Setup

FEWEST_CASES = 5

# The smaller a block's scale, the harder ridge regression pulls its weights to zero.
_SHARED_SCALE, _PART_SCALE, _GRAM_SCALE = 0.25, 0.12, 0.3
_ACCEPTABLE_SCORE = 0.5
_PLANS = [Plan(tells_story=False, fullness=power) for power in (-0.2, 0.0, 0.3)]
_CASES_TO_TRY_PLANS = 300
_PLAN_FOLDS = 4


@dataclass(frozen=True)
class Lesson:
    """One case as rows of the regression."""

    case: Case
    names: tuple[str, ...]
    rows: Any
    targets: Floats


def lesson_of(case: Case) -> Lesson:
    candidates = case.candidates
    names, values = features(candidates)
    blocks = [
        _SHARED_SCALE * values,
        *(_PART_SCALE * values * (candidates.parts == part) for part in range(3)),
    ]
    weights = np.repeat(
        _GRAM_SCALE / np.sqrt(candidates.lengths[candidates.sentence_of], dtype=np.float32), 2
    )
    grams = csr_array(
        (weights, gram_buckets(candidates).T.ravel(), 2 * candidates.encoded.bounds),
        (len(candidates), GRAM_BUCKETS),
    )
    rows = hstack([csr_array(np.concatenate(blocks).T), grams], format="csr")
    is_acceptable = case.overlaps(case.example.acceptable) > 0.8
    # A written summary shares few pairs with any sentence, so each case's best sentence counts as 1.
    overlaps = case.overlaps(case.references)
    best = float(overlaps.max())
    targets = np.maximum(overlaps / max(best, 0.1), _ACCEPTABLE_SCORE * is_acceptable, dtype=np.float32)
    return Lesson(case, names, rows, targets)


def train_ranker(lessons: Sequence[Lesson]) -> Ranker:
    cases = [lesson.case for lesson in lessons]
    return msgspec.structs.replace(
        _fit(lessons),
        plan=_best_plan([each for each in lessons if each.case.example.references][:_CASES_TO_TRY_PLANS]),
        trained_on=sorted({fingerprint(case.source.text) for case in cases}),
    )


def _fit(lessons: Sequence[Lesson]) -> Ranker:
    rows = vstack([lesson.rows for lesson in lessons], format="csr")
    used = np.flatnonzero(np.bincount(rows.indices, minlength=rows.shape[1]))
    solution = np.zeros(rows.shape[1])
    targets = np.concatenate([lesson.targets for lesson in lessons])
    solution[used] = lsqr(rows[:, used], targets, damp=1, atol=1e-4, btol=1e-4, iter_lim=300)[0]
    shared, *parts = solution[:-GRAM_BUCKETS].reshape(4, -1)
    weights = np.round(_SHARED_SCALE * shared + _PART_SCALE * np.array(parts), 6).T.tolist()
    grams = _GRAM_SCALE * solution[-GRAM_BUCKETS:]
    buckets = np.flatnonzero(np.abs(grams) > 1e-4)
    return Ranker(
        weights=dict(zip(lessons[0].names, map(tuple, weights), strict=True)),
        gram_buckets=buckets.astype("<u4").tobytes(),
        gram_weights=grams[buckets].astype("<f2").tobytes(),
    )


def _best_plan(lessons: Sequence[Lesson]) -> Plan:
    """By cross-validation within the training set. With headnotes alone, the story is kept."""
    if len(lessons) < FEWEST_CASES:
        return Plan()
    scored = []
    for fold in range(_PLAN_FOLDS):
        ranker = _fit([lesson for number, lesson in enumerate(lessons) if number % _PLAN_FOLDS != fold])
        scored += [(each.case, score(each.case.candidates, ranker)) for each in lessons[fold::_PLAN_FOLDS]]
    rouges = [mean(_rouge_by(plan, case, scores) for case, scores in scored) for plan in _PLANS]
    return _PLANS[int(np.argmax(rouges))]


def _rouge_by(plan: Plan, case: Case, scores: Floats) -> float:
    worths = choose.worth(case.candidates, scores, plan)
    return case.rouge_2(choose.by_overlap(case.candidates, worths, Setup.sentences))


def count_line(cases: Sequence[Case]) -> tuple[float, float]:
    """Sentences in a reference against characters in its text."""
    lengths = np.array([len(case.source.text) for case in cases], float)
    counts = [mean(sum(map(bool, map(str.strip, text.split("\n")))) for text in c.references) for c in cases]
    slope = float(np.cov(lengths, counts, bias=True)[0, 1] / max(lengths.var(), 1))
    return float(mean(counts) - slope * lengths.mean()), slope
