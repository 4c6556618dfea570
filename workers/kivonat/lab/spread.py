"""A sample's mean and spread."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

_RESAMPLES = 2000


class Spread(Struct):
    mean: float
    deviation: float
    range: tuple[float, float]
    interval: tuple[float, float]  # of the mean: 95%, by a seeded percentile bootstrap


def spread_of(sample: Sequence[float]) -> Spread:
    values = np.array(sample, float)
    random = np.random.default_rng(0)
    means = [
        values[random.integers(len(values), size=(100, len(values)))].mean(1)
        for _ in range(_RESAMPLES // 100)
    ]
    figures = [values.mean(), values.std(ddof=len(values) > 1), values.min(), values.max()]
    mean, deviation, least, most, low, high = np.round(
        [*figures, *np.percentile(means, [2.5, 97.5])], 3
    ).tolist()
    return Spread(mean, deviation, (least, most), (low, high))
