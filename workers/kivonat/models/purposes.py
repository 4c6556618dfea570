"""What `rank` has learned of the words that tell a case, and of what a sentence is good for."""

from functools import cached_property
from typing import ClassVar

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from kivonat.models.linear import Linear
from kivonat.models.part import Part
from kivonat.models.vectors import Floats


class RootCounts(Struct, dict=True):
    """In how many decisions of the training corpus each root stood."""

    decisions: int
    roots: bytes  # uint32, sorted
    counts: bytes  # uint16

    def rarities(self, roots: NDArray[np.uint32], *, is_counted: bool = False) -> Floats:
        """From 0 for a root of every decision to 1 for a new one. A counted decision is left out."""
        at = self._roots[:-1].searchsorted(roots)
        counts = np.frombuffer(self.counts, "<u2")[at] * (self._roots[at] == roots) - float(is_counted)
        return np.asarray(1 - np.log1p(np.maximum(counts, 0)) / np.log1p(self.decisions), np.float32)

    @cached_property
    def _roots(self) -> NDArray[np.uint32]:
        return np.frombuffer(self.roots, "<u4")


class Purposes(Part):
    FILE: ClassVar[str] = "purposes.msgpack"

    vectors: str  # the digest of the word vectors that the features were made with
    root_counts: RootCounts
    keywords: Linear  # of a root: whether it tells this case from others
    sentences: Linear  # of a sentence: the four scores of `Prospects`
