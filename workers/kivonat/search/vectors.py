"""Vectors of words and of texts, by the default model."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

import numpy as np

from kivonat.models.folder import default_model
from kivonat.models.vectors import Floats, unit_rows


def word_vectors(words: Sequence[str], language: str) -> tuple[Floats, Floats]:
    """Unit vectors with what all words share taken out, and each word's rarity from 0 to 1."""
    encoded = default_model(language).lexicon(language).encode(words)
    return unit_rows(encoded.vectors - _centre(language)), encoded.highest_rarities()


def text_vectors(texts: Sequence[str], language: str) -> Floats:
    """Unit vectors, in which rare words count most."""
    words = [text.split() for text in texts]
    rows = {word: row for row, word in enumerate(dict.fromkeys(chain(*words)))}
    vectors, rarities = word_vectors(list(rows), language)
    weighted = vectors * rarities[:, None] ** 2
    sums = [weighted.take(list(map(rows.__getitem__, own)), axis=0).sum(axis=0) for own in words]
    return unit_rows(np.array(sums, np.float32))


@cache
def _centre(language: str) -> Floats:
    return np.asarray(
        unit_rows(default_model(language).vectors.rows[:20_000].astype(np.float32)).mean(axis=0)
    )
