"""The two losses that the small linear models are fitted with."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from kivonat.models.vectors import Floats


def listwise(
    rows: Floats, sizes: Sequence[int], wanted: Floats, never_negative: Sequence[bool], decay: float
) -> Floats:
    """A ranking loss: the softmax over each list of rows should give each row its wanted share."""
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
    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = rows @ weights
        value = shares @ (np.logaddexp(0, scores) - labels * scores) + decay * weights @ weights
        return float(value), (shares * (expit(scores) - labels)) @ rows + 2 * decay * weights

    return np.asarray(minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x)


def by_name(names: Sequence[str], weights: Floats) -> dict[str, float]:
    return dict(zip(names, np.round(weights, 4).tolist(), strict=True))
