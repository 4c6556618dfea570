"""The learned ranker: linear weights on a sentence's features and on its hashed words and word pairs."""

from functools import cached_property
from typing import ClassVar, Self

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from kivonat.models.part import Part
from kivonat.models.vectors import Floats
from kivonat.models.weights import in_order

GRAM_BUCKETS = 2**18

# The English ranker of format 1, and each model that copied it, was trained before these cues existed.
# English had no phrases for them, so they count for nothing there.
_LATE_CUES = ("cue retells", "cue rebuts", "cue formula", "cue view_of_a_party", "cue view_of_a_lower_court")


class Plan(Struct, frozen=True):
    """How scores become an extract."""

    tells_story: bool = True  # keep a place for the ruling and one for the dispute
    fullness: float = 0.15  # how much a fuller sentence is worth, as a power of its length


class Ranker(Part):
    FILE: ClassVar[str] = "ranker.msgpack"

    weights: dict[str, tuple[float, float, float]]  # by feature: in the ruling, the context, the reasons
    gram_buckets: bytes  # uint32
    gram_weights: bytes  # float16
    plan: Plan = Plan()
    count_line: tuple[float, float] = (4, 0)  # sentences in a reference: intercept, and slope a character

    def migrated(self) -> Self:
        if self.format == 1 and self.weights.keys().isdisjoint(_LATE_CUES):
            return replace(self, weights=self.weights | dict.fromkeys(_LATE_CUES, (0.0, 0.0, 0.0)))
        return self

    @cached_property
    def grams(self) -> Floats:
        weights = np.zeros(GRAM_BUCKETS, np.float32)
        weights[np.frombuffer(self.gram_buckets, "<u4")] = np.frombuffer(self.gram_weights, "<f2")
        return weights

    def matrix(self, names: tuple[str, ...]) -> Floats:
        matrices = self.__dict__.setdefault("matrices", {})
        if names not in matrices:
            matrices[names] = np.array(in_order(self.weights, names, "ranker"), np.float32)
        matrix: Floats = matrices[names]
        return matrix
