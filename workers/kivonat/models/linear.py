"""Linear scores for sentences, from named features and from hashed words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from kivonat.models.vectors import Floats, Indexes
from kivonat.models.weights import in_order

GRAM_BUCKETS = 2**18


@dataclass(frozen=True)
class Features:
    """A row of `values` for each sentence. Its words are `grams[bounds[i] : bounds[i + 1]]`."""

    names: tuple[str, ...]
    values: Floats
    grams: NDArray[np.uint32] | None = None
    bounds: Indexes | None = None

    @property
    def word_weights(self) -> Floats:
        """By sentence: what each of its words counts for."""
        assert self.bounds is not None
        return np.asarray(1 / np.sqrt(np.diff(self.bounds)), np.float32)


class Linear(Struct, dict=True):
    """Each feature and each bucket has one weight for each score."""

    weights: dict[str, list[float]]
    gram_buckets: bytes = b""  # uint32
    gram_weights: bytes = b""  # float16

    def scores(self, features: Features) -> Floats:
        """A row for each sentence."""
        is_in_order = features.names == self._names
        matrix = (
            self.matrix
            if is_in_order
            else np.array(in_order(self.weights, features.names, "model"), np.float32)
        )
        scores: Floats = features.values @ matrix
        if features.grams is not None and features.bounds is not None:
            by_gram = self.grams.take(features.grams.ravel() % np.uint32(GRAM_BUCKETS), axis=0)
            sums = np.add.reduceat(by_gram, features.bounds[:-1] * features.grams.shape[1])
            scores += sums * features.word_weights[:, None]
        return scores

    @cached_property
    def matrix(self) -> Floats:
        return np.array(list(self.weights.values()), np.float32)

    @cached_property
    def grams(self) -> Floats:
        weights = np.zeros((GRAM_BUCKETS, self.matrix.shape[1]), np.float32)
        stored = np.frombuffer(self.gram_weights, "<f2").reshape(-1, self.matrix.shape[1])
        weights[np.frombuffer(self.gram_buckets, "<u4")] = stored
        return weights

    @cached_property
    def _names(self) -> tuple[str, ...]:
        return tuple(self.weights)


def chance(scores: Floats) -> Floats:
    """The logistic function."""
    return np.asarray(np.exp(-np.logaddexp(0, -scores)), np.float32)
