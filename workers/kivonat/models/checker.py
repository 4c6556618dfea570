"""What `check` has learned: to choose among contrast candidates, and to doubt a sentence's wording."""

from collections.abc import Sequence
from typing import ClassVar, Literal

import numpy as np

from kivonat.models.part import Part
from kivonat.models.vectors import Floats

# Which entity belongs in a near quotation, or in a free paraphrase; and whether a word is negated.
Question = Literal["quoted", "paraphrased", "negated"]
Glosses = dict[str, dict[int, int]]  # by section and term: in how many decisions the term stood beside it


class Selector(Part):
    FILE: ClassVar[str] = "selector.msgpack"

    weights: dict[Question, dict[str, float]]
    glosses: Glosses


class Support(Part):
    FILE: ClassVar[str] = "support.msgpack"

    weights: dict[str, float]  # a positive sum means that the source does not bear the sentence out


def weighted(features: Floats, names: Sequence[str], weights: dict[str, float]) -> Floats:
    return np.asarray(features @ np.array([weights.get(name, 0) for name in names], np.float32))


def chances(features: Floats, names: Sequence[str], weights: dict[str, float]) -> Floats:
    """Of each row being the right one."""
    scores = weighted(features, names, weights)
    return np.asarray(np.exp(scores - np.logaddexp.reduce(scores)))
