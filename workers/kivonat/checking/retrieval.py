"""The decision's sentences that are nearest to a claim, by tf-idf of runs of letters."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from kivonat.checking.parsed import ParsedText
from kivonat.languages.entity import fold
from kivonat.models.vectors import Indexes

_LETTERS = 4
_BUCKETS = 2**18
_GAP = re.compile(r"[\W_]+")
# A claim often joins two places, so a long sentence loses less by its length than in a cosine.
_LENGTH_POWER = 0.25
# What an earlier passage already covers counts this much for the next.
_COVERED = 0.35


class Retriever:
    def __init__(self, source: ParsedText) -> None:
        self._grams = letter_runs([source.text_of(number) for number in range(len(source.sentences))]).tocsc()
        counts = np.diff(self._grams.indptr)
        self._weights = np.log((len(source.sentences) + 1) / (counts + 0.5)).astype(np.float32)
        lengths = self._grams @ self._weights
        self._scales = (lengths + lengths.mean() / 2 + 1) ** -_LENGTH_POWER

    def nearest(self, claim: str, count: int) -> list[int]:
        """Each next sentence is the best for what those before it leave open."""
        grams = letter_runs([claim]).indices
        held, weights = self._grams[:, grams].tocsr(), self._weights[grams]
        chosen: list[int] = []
        for _ in range(min(count, held.shape[0])):
            scores = (held @ weights) * self._scales
            scores[chosen] = -1
            chosen.append(best := int(scores.argmax()))
            weights[held.indices[held.indptr[best] : held.indptr[best + 1]]] *= _COVERED
        return chosen

    def ranked(self, text: str) -> Indexes:
        """All the sentences, the nearest first."""
        grams = letter_runs([text]).indices
        return np.argsort(-(self._grams[:, grams] @ self._weights[grams]) * self._scales, kind="stable")


def letter_runs(texts: Sequence[str]) -> Any:
    """Sparse rows: which runs of letters each text has."""
    from scipy.sparse import csr_array  # slow to import, and an extract alone never needs it

    spelled = [_GAP.sub(" ", f" {fold(text)} ") for text in texts]
    letters = np.frombuffer(("".join(spelled) + " " * _LETTERS).encode("utf-32-le"), np.uint32)
    hashes = np.zeros(len(letters) - _LETTERS, np.uint32)
    for shift in range(_LETTERS):
        hashes = (hashes + letters[shift : shift + len(hashes)]) * np.uint32(2654435761)
    rows: Indexes = np.repeat(np.arange(len(texts)), list(map(len, spelled)))
    grams = csr_array(
        (np.ones(len(rows), np.float32), (rows, (hashes >> 12) % _BUCKETS)), shape=(len(texts), _BUCKETS)
    )
    grams.data[:] = 1
    return grams
