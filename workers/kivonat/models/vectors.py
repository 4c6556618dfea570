"""Our compact form of a fastText model: a pruned vocabulary and subword buckets, as int8 rows."""

from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Indexes = NDArray[np.intp]

_FNV_OFFSET, _FNV_PRIME = np.uint32(2166136261), np.uint32(16777619)


def unit_rows(matrix: Floats) -> Floats:
    norms = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
    unit: Floats = matrix / np.maximum(norms, np.float32(1e-12))[:, None]
    return unit


def sums_between(rows: Floats, bounds: Indexes) -> Floats:
    """The sum of each `rows[bounds[i] : bounds[i + 1]]`, added up in order."""
    starts, ends = bounds[:-1], bounds[1:]
    sums = np.empty((len(starts), rows.shape[1]), np.float32)
    is_single = ends - starts == 1  # as nearly all are, where each "sentence" is one word
    sums[is_single] = rows.take(starts[is_single], axis=0)
    edges = bounds.tolist()
    for at in np.flatnonzero(~is_single).tolist():
        np.add.reduce(rows[edges[at] : edges[at + 1]], out=sums[at])
    return sums


@dataclass(frozen=True)
class WordVectors:
    """`rows` holds each word's whole vector, then the buckets. Arrays are mapped, so workers share them."""

    folder: Path
    subword_lengths: tuple[int, int]

    @cached_property
    def rows(self) -> NDArray[np.int8]:
        return np.asarray(np.load(self.folder / "rows.npy", mmap_mode="r"))

    @cached_property
    def scales(self) -> Floats:
        return np.asarray(np.load(self.folder / "scales.npy", mmap_mode="r"))

    @cached_property
    def counts(self) -> Floats:
        """How often each word of the vocabulary stood in the training corpus."""
        return np.asarray(np.load(self.folder / "counts.npy"))

    @cached_property
    def rarities(self) -> NDArray[np.uint8]:
        """By row, on a log scale. The last entry is row -1: a word outside the vocabulary."""
        logs = np.log1p(np.concatenate([self.counts, [0]], dtype=np.float64))
        return np.asarray(np.rint(255 * (1 - logs / max(logs.max(), 1))), np.uint8)

    @cached_property
    def vocabulary(self) -> dict[str, int]:
        words = (self.folder / "words.txt").read_bytes().decode().split("\n")
        return {word: row for row, word in enumerate(words)}

    @property
    def dimensions(self) -> int:
        return int(self.rows.shape[1])

    def rows_of(self, words: list[str]) -> Indexes:
        """Each word's row, or -1 outside the vocabulary."""
        return np.fromiter(map(self.vocabulary.get, words, repeat(-1)), np.intp, len(words))

    def unit_vectors(self, words: list[str], rows: Indexes) -> Floats:
        vectors = self.rows[rows].astype(np.float32)
        unseen = np.flatnonzero(rows < 0)
        if len(unseen):
            vectors[unseen] = self._from_subwords([words[index] for index in unseen.tolist()])
        return unit_rows(vectors)

    def _from_subwords(self, words: list[str]) -> Floats:
        first_bucket = len(self.counts)
        buckets = len(self.rows) - first_bucket
        if not buckets:
            return np.zeros((len(words), self.dimensions), np.float32)
        hashes, bounds = subword_hashes(words, *self.subword_lengths)
        rows = first_bucket + (hashes % buckets).astype(np.intp)
        return sums_between(self.rows.take(rows, axis=0) * self.scales.take(rows)[:, None], bounds)


def subword_hashes(words: list[str], shortest: int, longest: int) -> tuple[NDArray[np.uint32], Indexes]:
    """fastText's hash of each character n-gram of each `<word>`, and where each word's hashes start."""
    data = np.frombuffer(f"<{'><'.join(words)}>".encode(errors="replace") + bytes(4 * longest + 4), np.int8)
    # fastText widens each byte as a signed char before it mixes it in.
    octets = data.astype(np.uint32)
    starts = np.flatnonzero((data & -64) != -128)
    widths = np.diff(starts)
    lengths = np.array([len(word) + 2 for word in words])
    ends = np.cumsum(lengths)
    count = int(ends[-1])
    room = np.repeat(ends, lengths) - np.arange(count)

    hashes = np.empty((count, longest), np.uint32)
    running = np.full(count, _FNV_OFFSET)
    for offset in range(longest):
        at, width = starts[offset : offset + count], widths[offset : offset + count]
        running = (running ^ octets[at]) * _FNV_PRIME
        for byte in range(1, int(width.max())):
            running = np.where(width > byte, (running ^ octets[at + byte]) * _FNV_PRIME, running)
        hashes[:, offset] = running
    sizes = np.arange(1, longest + 1)
    wanted = (sizes >= shortest) & (sizes <= room[:, None])
    wanted[np.concatenate([ends - 1, ends - lengths]), 0] = False  # a bracket alone is no n-gram
    return hashes[wanted], np.concatenate([[0], np.cumsum(wanted.sum(axis=1))[ends - 1]])
