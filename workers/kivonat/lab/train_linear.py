"""Logistic regression from `Features` to a `Linear`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack, vstack
from sklearn.linear_model import LogisticRegression

from kivonat.models.linear import GRAM_BUCKETS, Features, Linear
from kivonat.models.vectors import Floats, Indexes

_FEWEST_USES = 3
_LESSONS_AT_ONCE = 200
_SMALLEST_WEIGHT = 2e-3
# Large, so that the earlier model's score is hardly held back, and the corpus adds only what it lacks.
_EARLIER_SCALE = 10


class Rows(NamedTuple):
    """Sparse rows of features, then of buckets. A target is a chance; a row that counts for 0 is left out."""

    values: Any
    targets: Floats
    shares: Floats


def sparse_rows(features: Features) -> Any:
    if features.grams is None or features.bounds is None:
        return csr_array(features.values)
    bounds = features.bounds * features.grams.shape[1]
    weights = np.repeat(features.word_weights, np.diff(bounds))
    buckets = (features.grams.ravel() % GRAM_BUCKETS).astype(np.int32)
    grams = csr_array((weights, buckets, bounds.astype(np.int32)), (len(bounds) - 1, GRAM_BUCKETS))
    grams.sum_duplicates()
    return hstack([csr_array(features.values), grams], format="csr")


def fit(
    lessons: Sequence[Rows], names: int, freedom: float, gram_scale: float = 1, earlier: Floats | None = None
) -> Floats:
    """A weight for each column, of which the first `names` are named. With no lesson, the earlier weights."""
    width = lessons[0].values.shape[1]
    targets, shares = (np.concatenate([each[field] for each in lessons]) for field in (1, 2))
    is_yes, is_no = shares * targets > 0, shares * (1 - targets) > 0
    if not is_yes.any() or not is_no.any():
        return np.zeros(width, np.float32) if earlier is None else earlier
    uses = np.zeros(width, np.intp)
    for each in lessons:
        np.add.at(uses, each.values.indices, 1)
    used = np.flatnonzero(uses >= _FEWEST_USES)
    scales = np.where(used < names, 1, gram_scale).astype(np.float32)
    fitted = LogisticRegression(C=freedom, max_iter=1000, tol=2e-4).fit(
        _stacked(lessons, (is_yes, is_no), used, scales, earlier),
        np.arange(is_yes.sum() + is_no.sum()) < is_yes.sum(),
        np.concatenate([(shares * targets)[is_yes], (shares * (1 - targets))[is_no]]),
    )
    weights = np.zeros(width, np.float32)
    weights[used] = fitted.coef_[0, : len(used)] * scales
    weights[0] += fitted.intercept_[0]  # the first feature is always 1
    return weights if earlier is None else weights + _EARLIER_SCALE * fitted.coef_[0, -1] * earlier


def _stacked(
    lessons: Sequence[Rows],
    marks: Sequence[NDArray[np.bool_]],
    used: Indexes,
    scales: Floats,
    earlier: Floats | None,
) -> Any:
    """The rows that each mark takes, as the regression sees them. In blocks, since each step makes a copy."""
    parts: list[list[Any]] = [[] for _ in marks]
    at = 0
    for first in range(0, len(lessons), _LESSONS_AT_ONCE):
        values = vstack([each.values for each in lessons[first : first + _LESSONS_AT_ONCE]], format="csr")
        columns = values[:, used]
        columns.data *= scales[columns.indices]
        if earlier is not None:
            columns = hstack([columns, csr_array(_EARLIER_SCALE * (values @ earlier)[:, None])], format="csr")
        for part, is_taken in zip(parts, marks, strict=True):
            part.append(columns[is_taken[at : at + values.shape[0]]])
        at += values.shape[0]
    return vstack([block for part in parts for block in part], format="csr")


def as_linear(names: Sequence[str], weights: Floats) -> Linear:
    """From a row for each column of `sparse_rows`, and a column for each score."""
    grams = weights[len(names) :]
    buckets = np.flatnonzero(np.abs(grams).max(axis=1) > _SMALLEST_WEIGHT)
    return Linear(
        dict(zip(names, weights[: len(names)].astype(float).round(4).tolist(), strict=True)),
        buckets.astype("<u4").tobytes(),
        grams[buckets].astype("<f2").tobytes(),
    )
