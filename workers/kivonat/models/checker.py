"""What `check` has learned: to choose among contrast candidates, and to doubt a sentence's wording."""

from collections.abc import Sequence
from typing import ClassVar, Literal

import numpy as np

from kivonat.models.part import Part
from kivonat.models.vectors import Floats
from kivonat.models.weights import in_order

# Which entity belongs in a near quotation, or in a free paraphrase; and whether a word is negated.
ContrastKind = Literal["quoted", "paraphrased", "negated"]
Glosses = dict[str, dict[int, int]]  # by section and term: in how many decisions the term stood beside it


class ContrastWeights(Part):
    """The part that `train` calls the selector."""

    FILE: ClassVar[str] = "selector.msgpack"

    weights: dict[ContrastKind, dict[str, float]]
    glosses: Glosses


class Support(Part):
    FILE: ClassVar[str] = "support.msgpack"

    weights: dict[str, float]  # a positive sum means that the source does not bear the sentence out


def weighted(features: Floats, names: Sequence[str], weights: dict[str, float], part: str) -> Floats:
    return np.asarray(features @ np.array(in_order(weights, names, part), np.float32))


def chances(features: Floats, names: Sequence[str], weights: dict[str, float]) -> Floats:
    """Of each row being the right one."""
    scores = weighted(features, names, weights, "selector")
    return np.asarray(np.exp(scores - np.logaddexp.reduce(scores)))
