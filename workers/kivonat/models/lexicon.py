"""Sentences to vectors and terms, looking each word up once."""

import re
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from zlib import crc32

import numpy as np
import Stemmer
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kivonat.languages.spelling import spelling_of
from kivonat.models.vectors import Floats, Indexes, WordVectors, unit_rows

NUMBER = "0"
_WORD = re.compile(r"[^\w§]*+(?:([^\W\d_]{1,40}(?:[-'’][^\W\d_]{1,40})?)|([\d§]))?")
_CACHED_TOKENS = 120_000
_TOKENS_AT_ONCE = 20_000


def word_of(token: str) -> str:
    """The word in a run of non-spaces, in lower case: NUMBER for any number, and nothing for punctuation."""
    if token.isalpha():
        return token[:40].lower()
    found = _WORD.match(token)
    assert found
    return found[1].lower() if found[1] else NUMBER if found[2] else ""


@dataclass(frozen=True)
class Encoded:
    """`terms[bounds[i] : bounds[i + 1]]` are the hashed stems of sentence `i`.

    Beside each term is its word's rarity: 0 for the corpus's commonest word, 255 for one it lacks.
    """

    vectors: Floats
    terms: NDArray[np.uint32]
    rarities: NDArray[np.uint8]
    bounds: Indexes


class Lexicon:
    """A bounded cache from a token, as it is written, to a row of one float32 matrix."""

    def __init__(self, vectors: WordVectors, language: str) -> None:
        self._source = vectors
        self._stemmer = Stemmer.Stemmer(spelling_of(language).stemmer, 0)
        self._lock = threading.Lock()
        self._vectors = np.zeros((_CACHED_TOKENS + 2, vectors.dimensions), np.float32)
        self._terms = np.zeros(_CACHED_TOKENS + 2, np.uint32)
        self._rarities = np.zeros(_CACHED_TOKENS + 2, np.uint8)
        self._terms[1] = crc32(NUMBER.encode())
        self._forget()

    def _forget(self) -> None:
        self._token_rows: dict[str, int] = {}
        self._word_rows = {"": 0, NUMBER: 1}

    def encode(self, sentences: Sequence[str]) -> Encoded:
        """A sentence's vector is the direction of the sum of its unit word vectors, as in fastText."""
        sums = np.zeros((len(sentences), self._vectors.shape[1]), np.float32)
        lengths = np.zeros(len(sentences) + 1, np.intp)
        terms, rarities = [self._terms[:0]], [self._rarities[:0]]
        with self._lock:
            for first, batch in _batches(sentences):
                rows = self._rows_of(list(chain.from_iterable(batch)))
                bounds = np.cumsum([0, *map(len, batch)], dtype=np.int32)
                shape = (len(batch), len(self._vectors))
                counts = csr_array((np.ones(len(rows), np.float32), rows, bounds), shape=shape)
                sums[first : first + len(batch)] += counts @ self._vectors
                lengths[first + 1 : first + 1 + len(batch)] += np.diff(bounds)
                terms.append(self._terms[rows])
                rarities.append(self._rarities[rows])
        return Encoded(unit_rows(sums), np.concatenate(terms), np.concatenate(rarities), np.cumsum(lengths))

    def _rows_of(self, tokens: list[str]) -> NDArray[np.int32]:
        if len(self._token_rows) + len(tokens) > _CACHED_TOKENS:
            self._forget()
        known = self._token_rows
        rows = np.fromiter(map(known.get, tokens, [-1] * len(tokens)), np.int32, len(tokens))
        missing = np.flatnonzero(rows < 0)
        if len(missing):
            new = [tokens[index] for index in missing.tolist()]
            self._learn(list(dict.fromkeys(new)))
            rows[missing] = [known[token] for token in new]
        return rows

    def _learn(self, tokens: list[str]) -> None:
        words = list(map(word_of, tokens))
        new = [word for word in dict.fromkeys(words) if word not in self._word_rows]
        if new:
            first, end = len(self._word_rows), len(self._word_rows) + len(new)
            rows = self._source.rows_of(new)
            self._vectors[first:end] = self._source.unit_vectors(new, rows)
            self._rarities[first:end] = self._source.rarities[rows]
            self._terms[first:end] = [crc32(stem.encode()) for stem in self._stemmer.stemWords(new)]
            self._word_rows.update(zip(new, range(first, end), strict=True))
        self._token_rows.update(zip(tokens, map(self._word_rows.__getitem__, words), strict=True))


def _batches(sentences: Sequence[str]) -> Iterator[tuple[int, list[list[str]]]]:
    """Tokenised sentences in batches that fit the cache, each with the index of its first sentence."""
    batch: list[list[str]] = []
    first = size = 0
    for index, sentence in enumerate(sentences):
        tokens = sentence.split()
        if size + len(tokens) > _TOKENS_AT_ONCE and batch:
            yield first, batch
            batch, first, size = [], index, 0
        if len(tokens) > _TOKENS_AT_ONCE:
            yield from (
                (index, [tokens[at : at + _TOKENS_AT_ONCE]]) for at in range(0, len(tokens), _TOKENS_AT_ONCE)
            )
            first = index + 1
        else:
            batch.append(tokens)
            size += len(tokens)
    if batch:
        yield first, batch
