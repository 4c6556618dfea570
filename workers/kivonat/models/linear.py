"""Linear scores for sentences, from named features and from hashed words."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from kivonat.models.columns import Names, Table
from kivonat.models.vectors import Floats, Indexes
from kivonat.models.weights import in_order

GRAM_BUCKETS = 2**18


class Vectors(NamedTuple):
    """Features that `pooled`, a linear map of rows, makes of word vectors.

    To score, the weights are applied first, which leaves a few columns to pool in place of a hundred.
    """

    of_words: Floats
    pooled: Callable[[Floats], Floats]


@dataclass(frozen=True)
class Features:
    """A row of `values` for each sentence. Its words are `grams[bounds[i] : bounds[i + 1]]`."""

    table: Table
    grams: NDArray[np.uint32] | None = None
    bounds: Indexes | None = None
    vectors: Vectors | None = None

    @property
    def names(self) -> Names:
        return self.table.names + vector_names(self.vectors.of_words.shape[1] if self.vectors else 0)

    @property
    def values(self) -> Floats:
        pooled = [self.vectors.pooled(self.vectors.of_words)] if self.vectors else []
        return np.hstack([self.table.lines.T, *pooled], dtype=np.float32)

    def times(self, matrix: Floats) -> Floats:
        """`values @ matrix`."""
        named = len(self.table.names)
        product: Floats = self.table.lines.T @ matrix[:named]
        if self.vectors:
            product += self.vectors.pooled(self.vectors.of_words @ matrix[named:])
        return product

    @property
    def word_weights(self) -> Floats:
        """By sentence: what each of its words counts for."""
        assert self.bounds is not None
        return np.asarray(1 / np.sqrt(self.bounds[1:] - self.bounds[:-1]), np.float32)


@cache
def vector_names(dimensions: int) -> Names:
    return tuple(f"vector {number}" for number in range(dimensions))


class Linear(Struct, dict=True):
    """Each feature and each bucket has one weight for each score."""

    weights: dict[str, list[float]]
    gram_buckets: bytes = b""  # uint32
    gram_weights: bytes = b""  # float16

    def scores(self, features: Features) -> Floats:
        """A row for each sentence."""
        scores = features.times(self.matrix(features.names))
        if features.grams is not None and features.bounds is not None:
            by_gram = self.grams.take(features.grams.ravel() & np.uint32(GRAM_BUCKETS - 1), axis=0)
            sums = np.add.reduceat(by_gram, features.bounds[:-1] * features.grams.shape[1])
            scores += sums * features.word_weights[:, None]
        return scores

    def matrix(self, names: Names) -> Floats:
        """A row of weights for each of these features."""
        if names not in self._matrices:
            self._matrices[names] = np.array(in_order(self.weights, names, "model"), np.float32)
        return self._matrices[names]

    @cached_property
    def grams(self) -> Floats:
        scores = len(next(iter(self.weights.values())))
        weights = np.zeros((GRAM_BUCKETS, scores), np.float32)
        stored = np.frombuffer(self.gram_weights, "<f2").reshape(-1, scores)
        weights[np.frombuffer(self.gram_buckets, "<u4")] = stored
        return weights

    @cached_property
    def _matrices(self) -> dict[Names, Floats]:
        return {}


def chance(scores: Floats) -> Floats:
    """The logistic function."""
    return np.asarray(np.exp(-np.logaddexp(0, -scores)), np.float32)
