"""The words of a row of sentences as hashes, found in numpy. Trained models depend on these hashes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from kivonat.models.tokens import codes_of
from kivonat.models.vectors import Indexes

Hashes = NDArray[np.uint32]

_ROOT_LETTERS = 6
_ENDING_LETTERS = 4
# A letter that no text has. It stands before each sentence, so that none is empty and its opening shows.
_OPENER = "ǂ "
_MIXER = np.uint32(2654435761)
_POWERS = np.cumprod(np.full(_ROOT_LETTERS, 16777619, np.uint32), dtype=np.uint32)


@dataclass(frozen=True)
class Words:
    """Runs of letters. Those of sentence `i` are `bounds[i] : bounds[i + 1]`, the first being its opener."""

    text: str
    starts: Indexes
    ends: Indexes
    bounds: Indexes
    roots: Hashes  # of the first letters, which most forms of a word share
    endings: Hashes
    is_capitalised: NDArray[np.bool_]

    @cached_property
    def counts(self) -> Indexes:
        return self.bounds[1:] - self.bounds[:-1]

    @cached_property
    def sentence_of(self) -> Indexes:
        return np.arange(len(self.counts)).repeat(self.counts)

    @cached_property
    def grams(self) -> Hashes:
        """A row for each word: its root, its ending, and its root with the one before."""
        grams = np.empty((len(self.roots), 3), np.uint32)
        grams[:, 0], grams[:, 1] = self.roots, self.endings
        grams[1:, 2] = _mixed(self.roots[:-1] * _MIXER + self.roots[1:])
        grams[self.bounds[:-1], 2] = 0
        return grams

    def spelled(self, words: Indexes) -> list[str]:
        spans = map(slice, self.starts[words].tolist(), self.ends[words].tolist())
        return list(map(self.text.__getitem__, spans))


def words_of(sentences: Sequence[str]) -> Words:
    text = f" {_OPENER}".join(["", *sentences]) + " " * _ROOT_LETTERS
    codes = codes_of(text)
    letters = _lower_letters().take(codes, mode="clip")
    is_letter = letters > 0
    edges = (is_letter[1:] != is_letter[:-1]).nonzero()[0] + 1
    starts, ends = edges[::2].copy(), edges[1::2].copy()
    places = np.arange(_ROOT_LETTERS)[:, None]
    # Past a word's edge these stay on the character beside it, which is no letter and counts as 0.
    heads = letters.take(np.minimum(starts + places, ends))
    tails = letters.take(np.maximum(ends - 1 - places[:_ENDING_LETTERS], starts - 1))
    openings = np.cumsum([0, *map(len, sentences)]) + np.arange(len(sentences) + 1) * (len(_OPENER) + 1)
    return Words(
        text=text,
        starts=starts,
        ends=ends,
        bounds=starts.searchsorted(openings),
        roots=_mixed(np.einsum("i,ij->j", _POWERS, heads)),
        endings=_mixed(np.einsum("i,ij->j", _POWERS[:_ENDING_LETTERS], tails) + np.uint32(1)),
        is_capitalised=codes.take(starts) != heads[0],
    )


def _mixed(hashes: Hashes) -> Hashes:
    spread = (hashes ^ hashes >> 15) * _MIXER
    return np.asarray(spread ^ spread >> 13, np.uint32)


@cache
def _lower_letters() -> Hashes:
    """By code point, up to Cyrillic: a letter in lower case, and 0 for anything else."""
    characters = [*map(chr, range(0x530)), " "]
    return np.array([ord(each.lower()[0]) * each.isalpha() for each in characters], np.uint32)
