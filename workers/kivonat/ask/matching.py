"""How well a text answers to a question's keywords: by their forms, their legal words, and their vectors."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kivonat.ask.question import Keyword, Question
from kivonat.models.vectors import Floats, unit_rows
from kivonat.search.analysis import analyser_of
from kivonat.search.vectors import word_vectors

# For a field of the index and some terms: how telling each is, as BM25's inverse document frequency.
Rarity = Callable[[str, Sequence[str]], Floats]

MEASURES = ("stems", "roots", "point", "legal", "either", "inside", "near words", "vector")
USUAL_WORDS = {"question": 150, "gist": 60, "whole": 1200, "answer": 20}
_MOST_WORDS = 1500
_NEAR = 0.5
_REPEATS, _LENGTH = 2.5, 0.95  # BM25's k1 and b: any long text has a few of a story's words by chance


@dataclass(frozen=True)
class Bag:
    """A text's words."""

    text: str
    language: str

    @cached_property
    def counts(self) -> tuple[Counter[str], Counter[str]]:
        terms = analyser_of(self.language).terms(self.text)
        return Counter(terms.stems.split()), Counter(terms.roots.split())

    @cached_property
    def spelled(self) -> str:
        return " ".join(self.counts[0])

    @cached_property
    def vectors(self) -> tuple[Floats, Floats]:
        """Of its words, and of the whole."""
        vectors, rarities = word_vectors(list(dict.fromkeys(self.text.split()))[:_MOST_WORDS], self.language)
        return vectors, unit_rows((rarities**2 @ vectors)[None])[0]


class Matcher:
    def __init__(self, question: Question, rarity: Rarity) -> None:
        self.question = question
        self.own = own = question.keywords
        self.legal = [legal for keyword in own for legal in keyword.legal]
        self._owners = np.repeat(np.arange(len(own)), [len(keyword.legal) for keyword in own])
        words = [*own, *self.legal]
        weights = np.array([keyword.weight for keyword in own], np.float32)
        # An everyday word stands for all its legal words together, and weighs no more than one.
        shares = np.concatenate(
            [weights, weights[self._owners] / np.sqrt(np.bincount(self._owners))[self._owners]]
        )
        self.stem_weights = shares * rarity("stems", [word.stem for word in words])
        self.root_weights = shares * rarity("roots", [word.root for word in words])
        self._in_point = np.array([keyword.is_in_point for keyword in own], np.bool_)
        self._vectors, rarities = word_vectors([word.word for word in words], question.language)
        self._vector = unit_rows(((shares * rarities**2).astype(np.float32) @ self._vectors)[None])[0]

    def _found(self, bag: Bag, usual_words: int) -> tuple[Floats, Floats, Floats, Floats, Floats]:
        """By word: its stem, its root, in a compound, its stem or root. By keyword: its best word."""
        stems, roots = bag.counts
        words, own = [*self.own, *self.legal], len(self.own)
        counts = (
            np.array([(stems[each.stem], roots[each.root], _inside(each, bag)) for each in words])
            .reshape(-1, 3)
            .T
        )
        damping = _REPEATS * (1 - _LENGTH + _LENGTH * roots.total() / usual_words)
        by_stem, by_root, inside = (
            counts / (counts + damping) * [self.stem_weights, self.root_weights, self.stem_weights]
        )
        either = np.maximum(by_stem, 0.7 * by_root)
        best = either[:own].copy()
        np.maximum.at(best, self._owners, either[own:])
        return by_stem, by_root, inside, either, best

    def measures(self, bag: Bag, usual_words: int) -> Floats:
        """Each is a share of what the question could match, with repeats and length weighed as in BM25."""
        by_stem, by_root, inside, either, best = self._found(bag, usual_words)
        own = len(self.own)
        vectors, whole = bag.vectors
        nearest = (self._vectors[:own] @ vectors.T).max(axis=1, initial=0)
        near = np.maximum(nearest - _NEAR, 0) / (1 - _NEAR) @ self.stem_weights[:own] / 2
        sums = [
            by_stem[:own].sum(),
            by_root[:own].sum(),
            best @ self._in_point,
            either[own:].sum(),
            best.sum(),
        ]
        total = self.stem_weights[:own].sum() + 1
        return np.array(
            [*(np.array([*sums, inside.sum(), near]) / total), self._vector @ whole / 4], np.float32
        )


def _inside(word: Keyword, bag: Bag) -> int:
    """How many of the text's stems hold this one, as a compound holds its member."""
    return bag.spelled.count(word.stem) if len(word.stem) > 4 else bag.counts[0][word.stem]
