"""A sample's mean and spread."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy.stats import bootstrap

_RESAMPLES = 2000


class Spread(Struct):
    mean: float
    deviation: float
    range: tuple[float, float]
    interval: tuple[float, float]  # of the mean: 95%, by a seeded percentile bootstrap


def spread_of(sample: Sequence[float]) -> Spread:
    values = np.array(sample, float)
    figures = [values.mean(), values.std(ddof=len(values) > 1), values.min(), values.max()]
    mean, deviation, least, most, low, high = np.round([*figures, *_interval(values)], 3).tolist()
    return Spread(mean, deviation, (least, most), (low, high))


def _interval(values: NDArray[np.float64]) -> tuple[float, float]:
    if len(values) == 1:
        return values[0], values[0]
    low, high = bootstrap(
        (values,), np.mean, n_resamples=_RESAMPLES, batch=100, method="percentile", random_state=0
    ).confidence_interval
    return low, high
