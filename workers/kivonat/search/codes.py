"""Nearest-vector search in a plain text index: a vector's terms are the fixed directions nearest to it."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from kivonat.models.folder import default_model
from kivonat.models.vectors import Floats, unit_rows

_DIRECTIONS = 2048


def word_vectors(words: Sequence[str], language: str) -> tuple[Floats, Floats]:
    """Unit vectors with what all words share taken out, and each word's rarity from 0 to 1."""
    encoded = default_model(language).lexicon(language).encode(words)
    # The lexicon parts tokens at control characters too, so a word may have several, or none.
    rarities = np.zeros(len(words), np.float32)
    owners = np.repeat(np.arange(len(words)), np.diff(encoded.bounds))
    np.maximum.at(rarities, owners, (encoded.rarities / 255).astype(np.float32))
    return unit_rows(encoded.vectors - _centre(language)), rarities


def codes_of(words: Sequence[str], language: str, count: int) -> list[str]:
    if not words:
        return []
    vectors, rarities = word_vectors(words, language)
    nearness = _directions(vectors.shape[1]) @ (rarities**2 @ vectors)
    return [f"{language}{number}" for number in np.argpartition(-nearness, count)[:count].tolist()]


@cache
def _centre(language: str) -> Floats:
    return np.asarray(
        unit_rows(default_model(language).vectors.rows[:20_000].astype(np.float32)).mean(axis=0)
    )


@cache
def _directions(dimensions: int) -> Floats:
    # numpy keeps this generator's stream the same for ever, as stored indexes need.
    return unit_rows(np.random.RandomState(0).standard_normal((_DIRECTIONS, dimensions)).astype(np.float32))
