"""The two losses that the small linear models are fitted with."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from kivonat.models.vectors import Floats


def listwise(
    rows: Floats, sizes: Sequence[int], wanted: Floats, never_negative: Sequence[bool], decay: float
) -> Floats:
    """A ranking loss: the softmax over each list of rows should give each row its wanted share.

    scikit-learn has neither lists of different lengths nor bounds on single weights.
    """
    values = rows.astype(float)
    starts, target = np.cumsum([0, *sizes[:-1]]), wanted @ values

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = values @ weights
        totals = np.logaddexp.reduceat(scores, starts)
        gradient = np.exp(scores - np.repeat(totals, sizes)) @ values - target + 2 * decay * weights
        return totals.sum() - target @ weights + decay * weights @ weights, gradient

    bounds = [(0 if each else None, None) for each in never_negative]
    return np.asarray(minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x)


def logistic(rows: Floats, labels: Floats, shares: Floats, decay: float) -> Floats:
    """The rows bring their own constant, which decays like the other weights."""
    model = LogisticRegression(C=1 / (2 * decay), fit_intercept=False, tol=1e-6, max_iter=1000)
    return np.asarray(model.fit(rows.astype(float), labels, sample_weight=shares).coef_[0])


def by_name(names: Sequence[str], weights: Floats) -> dict[str, float]:
    return dict(zip(names, np.round(weights, 4).tolist(), strict=True))
