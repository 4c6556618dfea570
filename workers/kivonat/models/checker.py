"""What `check` has learned: to choose among contrast candidates, and to doubt a sentence's wording."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from scipy.special import softmax

from kivonat.models.part import Part
from kivonat.models.vectors import Floats


class Selector(Part):
    FILE: ClassVar[str] = "selector.msgpack"

    values: dict[str, float]  # for the entities that could stand in one place
    polarities: dict[str, float]  # for a word with and without its negation


class Support(Part):
    FILE: ClassVar[str] = "support.msgpack"

    weights: dict[str, float]  # a positive sum means that the source does not bear the sentence out


def weighted(features: Floats, names: Sequence[str], weights: dict[str, float]) -> Floats:
    return np.asarray(features @ np.array([weights.get(name, 0) for name in names], np.float32))


def chances(features: Floats, names: Sequence[str], weights: dict[str, float]) -> Floats:
    """Of each row being the right one."""
    return np.asarray(softmax(weighted(features, names, weights)))
