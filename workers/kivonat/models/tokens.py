"""Runs of non-spaces, found and hashed in numpy, so that a known token never becomes a Python string."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kivonat.models.vectors import Indexes

Hashes = NDArray[np.uint64]

_BASE, _MODULUS = 0x9E3779B97F4A7C15, 2**64
_SLOT_BITS = 18
_USUAL_LENGTH = 100_000


class Tokens(NamedTuple):
    starts: Indexes
    ends: Indexes
    hashes: Hashes


def tokens_of(text: str) -> Tokens:
    """Spaces are the characters up to U+0020; `segment` has made the usual others plain."""
    is_ink = codes_of(f" {text} ") > 32
    edges = (is_ink[1:] != is_ink[:-1]).nonzero()[0]
    return tokens_at(text, edges[::2], edges[1::2])


def tokens_at(text: str, starts: Indexes, ends: Indexes) -> Tokens:
    """A token's hash is a polynomial in its characters, taken from the running sum over the whole text."""
    powers = (_usual_powers() if len(text) < _USUAL_LENGTH else _powers(len(text) + 1))[: len(text) + 1]
    sums = powers * codes_of(f" {text}")
    sums.cumsum(out=sums)
    # These factors undo the power at which a token starts, so that its hash is the same wherever it stands.
    shifts = powers.take(len(text) - starts) * np.uint64(pow(_BASE, -len(text), _MODULUS))
    return Tokens(starts, ends, (sums.take(ends) - sums.take(starts)) * shifts)


def _powers(count: int) -> Hashes:
    return np.full(count, _BASE, np.uint64).cumprod()


@cache
def _usual_powers() -> Hashes:
    return _powers(_USUAL_LENGTH)


def codes_of(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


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
