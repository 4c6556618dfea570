"""Runs of non-spaces, found and hashed in numpy, so that a known token never becomes a Python string."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kivonat.models.vectors import Indexes

Hashes = NDArray[np.uint64]

_PERIOD = 128
_COEFFICIENTS = np.random.default_rng(0).integers(2**64, size=_PERIOD, dtype=np.uint64) | np.uint64(1)
_SLOT_BITS = 18


class Tokens(NamedTuple):
    starts: Indexes
    ends: Indexes
    hashes: Hashes


def tokens_of(text: str) -> Tokens:
    """Spaces are the characters up to U+0020; `segment` has made the usual others plain."""
    codes = np.frombuffer(f" {text} ".encode("utf-32-le", "surrogatepass"), np.uint32)
    is_ink = codes > 32
    edges = (is_ink[1:] != is_ink[:-1]).nonzero()[0]
    starts, ends = edges[::2], edges[1::2]
    lengths = ends - starts
    firsts = lengths.cumsum() - lengths
    ink = codes[is_ink]
    places = np.arange(len(ink)) - firsts.repeat(lengths)
    terms = _COEFFICIENTS.take(places & (_PERIOD - 1)) * ink
    return Tokens(starts, ends, np.add.reduceat(terms, firsts))


class TokenCache:
    """From a token's hash to a row. Two tokens that share a slot take turns in it."""

    def __init__(self) -> None:
        self._slots = np.zeros((2**_SLOT_BITS, 2), np.uint64)

    def get(self, hashes: Hashes) -> tuple[NDArray[np.int32], Indexes]:
        """The rows, and which of them were not found."""
        held = self._slots.take(_slots_of(hashes), axis=0)
        return held[:, 1].astype(np.int32), (held[:, 0] != hashes).nonzero()[0]

    def put(self, hashes: Hashes, rows: NDArray[np.int32]) -> None:
        self._slots[_slots_of(hashes)] = np.column_stack([hashes, rows.astype(np.uint64)])


def _slots_of(hashes: Hashes) -> Indexes:
    return (hashes >> np.uint64(64 - _SLOT_BITS)).astype(np.intp)
