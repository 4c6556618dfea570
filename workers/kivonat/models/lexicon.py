"""Sentences to vectors and terms, looking each word up once."""

import re
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from zlib import crc32

import numpy as np
import Stemmer
from numpy.typing import NDArray

from kivonat.languages import language_for
from kivonat.models.tokens import TokenCache, Tokens, tokens_at, tokens_of
from kivonat.models.vectors import Floats, Indexes, WordVectors, sums_between, unit_rows

NUMBER = "0"
_WORD = re.compile(r"[^\w§]*+(?:([^\W\d_]{1,40}(?:[-'’][^\W\d_]{1,40})?)|([\d§]))?")
_CACHED_WORDS = 120_000
_CHARACTERS_AT_ONCE = 60_000
_SPACE = re.compile("[\0- ]")


def word_of(token: str) -> str:
    """The word in a run of non-spaces, in lower case: NUMBER for any number, and nothing for punctuation."""
    if token.isalpha():
        return token[:40].lower()
    if token[:-1].isalpha() and token[-1] in ".,":
        return token[:-1][:40].lower()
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

    def highest_rarities(self) -> Floats:
        """From 0 to 1, by sentence. Control characters part tokens too, so even a word may have several,
        or none, which gives 0."""
        highest = np.zeros(len(self.vectors), np.float32)
        owners = np.arange(len(highest)).repeat(np.diff(self.bounds))
        np.maximum.at(highest, owners, (self.rarities / 255).astype(np.float32))
        return highest


class Lexicon:
    """A bounded cache from a token, as it is written, to a row of one float32 matrix."""

    def __init__(self, vectors: WordVectors, language: str) -> None:
        self._source = vectors
        self._stemmer = Stemmer.Stemmer(language_for(language).spelling.stemmer, 0)
        self._lock = threading.Lock()
        self._vectors = np.zeros((_CACHED_WORDS + 2, vectors.dimensions), np.float32)
        self._terms = np.zeros(_CACHED_WORDS + 2, np.uint32)
        self._rarities = np.zeros(_CACHED_WORDS + 2, np.uint8)
        self._terms[1] = crc32(NUMBER.encode())
        self._forget()

    def _forget(self) -> None:
        self._token_rows = TokenCache()
        self._word_rows = {"": 0, NUMBER: 1}

    def encode(self, sentences: Sequence[str]) -> Encoded:
        """A sentence's vector is the direction of the sum of its unit word vectors, as in fastText."""
        text = " ".join(sentences)
        openings = np.array([0, *accumulate(len(sentence) + 1 for sentence in sentences)])
        sums = np.zeros((len(sentences), self._vectors.shape[1]), np.float32)
        bounds = np.zeros(len(openings), np.intp)
        terms, rarities = [self._terms[:0]], [self._rarities[:0]]
        with self._lock:
            for at, piece in _pieces(text):
                tokens = tokens_of(piece)
                rows = self._rows_of(piece, tokens)
                own = tokens.starts.searchsorted(openings - at)
                first, end = own.searchsorted(0, "right") - 1, own.searchsorted(len(rows))
                if len(rows):
                    sums[first:end] += sums_between(self._vectors.take(rows, axis=0), own[first : end + 1])
                bounds += own
                terms.append(self._terms.take(rows))
                rarities.append(self._rarities.take(rows))
        return Encoded(unit_rows(sums), np.concatenate(terms), np.concatenate(rarities), bounds)

    def look_up(self, text: str, starts: Indexes, ends: Indexes) -> tuple[Floats, NDArray[np.uint8]]:
        """The unit vector and the rarity of each of these tokens of the text."""
        tokens, at_once = tokens_at(text, starts, ends), _CHARACTERS_AT_ONCE // 2
        vectors = np.empty((len(starts), self._vectors.shape[1]), np.float32)
        rarities = np.empty(len(starts), np.uint8)
        with self._lock:
            for at in range(0, len(starts), at_once):
                some = slice(at, at + at_once)
                rows = self._rows_of(text, Tokens(starts[some], ends[some], tokens.hashes[some]))
                vectors[some], rarities[some] = self._vectors.take(rows, axis=0), self._rarities.take(rows)
        return unit_rows(vectors), rarities

    def _rows_of(self, text: str, tokens: Tokens) -> NDArray[np.int32]:
        if len(self._word_rows) + len(tokens.hashes) > _CACHED_WORDS:
            self._forget()
        rows, missing = self._token_rows.get(tokens.hashes)
        if len(missing):
            spans = map(slice, tokens.starts[missing].tolist(), tokens.ends[missing].tolist())
            spelled = list(map(text.__getitem__, spans))
            words = {token: word_of(token) for token in set(spelled)}
            rows[missing] = learned = self._learn(list(map(words.__getitem__, spelled)))
            self._token_rows.put(tokens.hashes[missing], learned)
        return rows

    def _learn(self, words: list[str]) -> NDArray[np.int32]:
        known = self._word_rows
        if new := [word for word in dict.fromkeys(words) if word not in known]:
            first, end = len(known), len(known) + len(new)
            rows = self._source.rows_of(new)
            self._vectors[first:end] = self._source.unit_vectors(new, rows)
            self._rarities[first:end] = self._source.rarities[rows]
            self._terms[first:end] = list(map(crc32, self._stemmer.stemWords(list(map(str.encode, new)))))
            known.update(zip(new, range(first, end), strict=True))
        return np.array(list(map(known.__getitem__, words)), np.int32)


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    """The text in pieces whose words fit the cache, each with its offset."""
    at = 0
    while at < len(text):
        space = _SPACE.search(text, at + _CHARACTERS_AT_ONCE)
        end = space.start() if space else len(text)
        yield at, text[at:end]
        at = end
