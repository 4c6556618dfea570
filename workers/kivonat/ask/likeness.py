"""Step 4: how much of a question a decision has, in all, in its best passage, and in each sentence."""

from functools import cached_property

import numpy as np

from kivonat.ask.passages import Precedent, runs_of, whole_terms
from kivonat.ask.question import Keyword, Question
from kivonat.ask.ranking import Features
from kivonat.models.asker import Spread
from kivonat.models.vectors import Floats
from kivonat.search.vectors import text_vectors

RAREST = 2  # a term that is in no more decisions than this is as rare as any
_LEGAL_WORD = 0.8  # what a glossary's word counts for, beside the asker's own
_ROOT = 0.25  # and a shared root, beside a shared stem
_ENDING = 0.25  # and a run of letters that reaches into the word's ending
_SHARP = 2  # half of a word's runs is much less than half of a match
_PASSAGE = 3  # sentences
_LONG = 0.25  # the power of its length by which a passage's match is divided
_REPEATS, _LENGTH = 4.0, 0.8  # BM25's k1 and b
_USUAL_SENTENCE, _USUAL_DECISION = 30, 1700  # words
_FADING = 3  # sentences


class Likeness:
    """A keyword has words: its own and the glossary's. A word has terms: its stem, its root, its runs."""

    def __init__(self, question: Question, spread: Spread) -> None:
        self.question = question
        listed = [
            (number, keyword, word)
            for number, keyword in enumerate(question.keywords)
            for word in (keyword, *keyword.legal)
            if word.root
        ]
        self.words = [word for _, _, word in listed]
        self._firsts = np.flatnonzero(np.diff([number for number, _, _ in listed], prepend=-1))
        is_own = np.array([word is keyword for _, keyword, word in listed], np.bool_)
        self.weights = np.array([each.weight for _, each, _ in listed]) * np.where(is_own, 1, _LEGAL_WORD)

        wholes = [whole_terms(word.stem, word.root) for word in self.words]
        runs = list(map(_weighted_runs, self.words))
        terms = {
            term: at for at, term in enumerate(dict.fromkeys(t for own in (*wholes, *runs) for t in own))
        }
        self._hashes = np.array(list(map(hash, terms)), np.int64)
        self._stems, self._roots = (np.array([terms[own[at]] for own in wholes], np.intp) for at in (0, -1))
        counts = np.array([spread.counts.get(term, RAREST) for term in terms])
        self._rarities = np.log((spread.decisions + 3) / (counts + 0.5)) / np.log(
            (spread.decisions + 3) / 2.5
        )
        by_word = np.zeros((len(listed), len(terms)))
        for row, own in zip(by_word, runs, strict=True):
            row[[terms[run] for run in own]] = list(own.values())
        telling = by_word * self._rarities
        self._runs = (telling / (telling.sum(axis=1, keepdims=True) + 1e-6)).astype(np.float32)
        stems = self._rarities[self._stems]
        self.worth = self.weights * (stems + np.maximum(telling.max(axis=1, initial=0), stems * 0.5)) / 2
        # An everyday word that courts do not write is not missed: its legal words stand for it.
        is_written = (counts[self._stems] > RAREST) | np.array(
            [not word.legal for word in self.words], np.bool_
        )
        self._wanted = self._by_keyword(self.worth * is_written)
        self.size = float(np.linalg.norm(self._wanted)) + 1

        in_point = np.array([keyword.is_in_point for _, keyword, _ in listed], np.bool_)
        shared = np.array([max(len(keyword.legal), 1) ** -0.5 for _, keyword, _ in listed])
        is_replaced = np.repeat(~is_written[self._firsts], np.diff([*self._firsts, len(listed)]))
        said = np.where(is_replaced, ~is_own * np.sqrt(shared), is_own)
        kinds = {"letters": said, "letters of the point": said * in_point, "legal letters": ~is_own * shared}
        letters = np.array(
            [((by_word > 0).T * (kind * self.weights)).max(axis=1, initial=0) for kind in kinds.values()]
        )
        self._kinds = list(kinds)
        self._letters = letters * self._rarities / (np.linalg.norm(letters[0] * self._rarities) + 1)

    def of_case(self, case: Precedent) -> Features:
        terms, words = self._found(case)
        found = self._by_keyword(words.max(axis=1))
        length = case.lengths.sum() / _USUAL_DECISION
        damping = 1 - _LENGTH + _LENGTH * length
        letters = self._letters @ _saturated(terms.sum(axis=1), 1.5 * damping)
        return dict(zip(self._kinds, letters.tolist(), strict=True)) | {
            "covered": float(4 * self._wanted @ found / (self._wanted.sum() + 0.5)),
            "worst gap": float(3 * (self._wanted * (1 - found)).max()),
            "whole": float(self._share(_saturated(words.sum(axis=1), _REPEATS * damping))),
            "own words": float(self._share(_saturated(words @ case.is_own, 1.5 * damping))),
            "extract": float(self._share(_saturated(words @ case.is_gist, 0.5))),
            "best passage": float(self._in_passages(case, words, _PASSAGE)[case.answers].max()),
            "best sentence": float(self._in_passages(case, words, 1)[case.answers].max()),
        }

    def of_sentences(self, case: Precedent) -> dict[str, Floats]:
        """By feature, for each of its answers."""
        terms, words = self._found(case)
        rows = len(case.texts)
        # Within one decision, a word that is everywhere points nowhere.
        local = np.log((rows + 1) / (terms.sum(axis=1) + 0.5)) / np.log(rows + 1)
        letters = self._letters * local @ terms / np.sqrt(case.lengths / _USUAL_SENTENCE + 1)
        alone = self._in_passages(case, words, 1)
        distances = case.answers[:, None] - np.arange(rows)
        near = np.exp(-np.abs(distances) / _FADING)
        by_row = dict(zip(self._kinds, letters, strict=True)) | {
            "words": alone,
            "passage": self._in_passages(case, words, _PASSAGE),
            "vector": 5 * case.vectors @ self.vector,
            "central": 5 * case.vectors @ case.vectors[case.is_gist].mean(axis=0),
        }
        features = {name: values[case.answers] for name, values in by_row.items()} | case.traits
        # A court often retells an argument in the asker's words, and then answers it in others.
        features["follows a match"] = (near * (distances > 0) * alone).max(axis=1)
        features["among matches"] = near @ (alone * case.is_own) / near.sum(axis=1)
        features["a rule that matches"] = features["headnote"] * features["words"]
        for name in ("holding", "headnote", "first ruling", "in the extract", "central"):
            features[f"{name}, for a story"] = features[name] * self.question.is_story
        return features

    @cached_property
    def vector(self) -> Floats:
        return np.asarray(
            text_vectors([" ".join(each.word for each in self.words)], self.question.language)[0]
        )

    def _found(self, case: Precedent) -> tuple[Floats, Floats]:
        """How far each row has each term, and each word."""
        terms = case.having(self._hashes)
        whole = np.maximum(terms[self._stems], _ROOT * terms[self._roots])
        held = terms.any(axis=1)  # a decision lacks most of a question's terms
        return terms, np.maximum((self._runs[:, held] @ terms[held]) ** _SHARP, whole)

    def _in_passages(self, case: Precedent, words: Floats, size: int) -> Floats:
        """Each row with its neighbours. At either end, the last row stands in for the missing ones."""
        around = (np.arange(len(case.lengths)) + np.arange(size)[:, None] - size // 2).clip(
            0, len(case.lengths) - 1
        )
        lengths = case.lengths[around].mean(axis=0) / _USUAL_SENTENCE
        return np.asarray(self._share(words.take(around, axis=1).max(axis=1)) / (lengths + 1) ** _LONG)

    def _share(self, by_word: Floats) -> Floats:
        return np.asarray(4 * self._by_keyword((by_word.T * self.worth).T).sum(axis=0) / self.size)

    def _by_keyword(self, by_word: Floats) -> Floats:
        """A keyword is found as well as the best of its words."""
        return np.asarray(np.maximum.reduceat(by_word, self._firsts))


def _weighted_runs(word: Keyword) -> dict[str, float]:
    in_stem = max(len(word.stem) - 3, 1)
    return {run: 1 if at < in_stem else _ENDING for at, run in enumerate(runs_of(word.word))}


def _saturated(counts: Floats, damping: float) -> Floats:
    return counts / (counts + damping)
