"""Where each word of a claim stands in the decision, and how well its neighbours fit there."""

from collections import defaultdict
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from kivonat.checking.parsed import ParsedText
from kivonat.checking.parties import Parties
from kivonat.checking.retrieval import letter_runs
from kivonat.checking.wordlist import WordList
from kivonat.languages.claims import claim_words
from kivonat.models.lexicon import Lexicon
from kivonat.models.vectors import Floats

_NEAR = 5  # words of content on either side
_FADE = 0.85


class Ground:
    """The part of a decision that claims are aligned with."""

    def __init__(self, source: ParsedText, words: WordList, lexicon: Lexicon) -> None:
        self.source, self.words, self.lexicon = source, words, lexicon
        vocabulary, self.word_rows = np.unique(words.words, return_inverse=True)
        self.vocabulary: list[str] = vocabulary.tolist()
        self.vectors = lexicon.encode(self.vocabulary).vectors
        self.runs = letter_runs(self.vocabulary)
        self.types = np.array([entity.type if entity else "" for entity in words.entities])
        self.endings = np.array([word[-2:] for word in words.words])
        self.sentence_starts, self.sentence_rows = _groups(words.sentences)
        self.clause_starts, _ = _groups(words.clauses)
        self.by_type: dict[str, list[int]] = defaultdict(list)
        for at, entity in enumerate(words.entities):
            if entity:
                self.by_type[entity.type].append(at)


class Alignment:
    """Each matrix has a row for each word of the claim, and a column for each of the ground's."""

    def __init__(self, claim: WordList, ground: Ground, parties: Parties) -> None:
        self.claim, self.ground = claim, ground
        self.our_parties, self.their_parties = parties.among(claim), parties.in_the_decision(ground.words)
        encoded = ground.lexicon.encode(claim.words)
        self.rarities = encoded.highest_rarities()
        self.cosines: Floats = (encoded.vectors @ ground.vectors.T)[:, ground.word_rows]
        self.weights: Floats = ground.source.rarities(claim.terms) * (0.3 + self.rarities)

    @cached_property
    def spelled(self) -> Floats:
        """1 for the same word or value, and less for another form or a part of a compound."""
        claim, ground = self.claim, self.ground
        ours = letter_runs(claim.words)
        shared = (ground.runs @ ours.T).toarray().T
        own, their = ours.sum(axis=1)[:, None], ground.runs.sum(axis=1)
        likeness = (shared / np.sqrt(own * np.minimum(own, their)) * (shared > 3))[:, ground.word_rows]
        same_term = claim.terms[:, None] == ground.words.terms
        likeness = np.where(same_term, 0.7 + 0.3 * likeness, np.clip(1.6 * likeness - 0.4, 0, 0.9))
        for row, entity in enumerate(claim.entities):
            if entity and entity.type != "name":
                likeness[row] = likeness[row] * (ground.types == "") * entity.is_soft
                for at in ground.by_type[entity.type]:
                    other = ground.words.entities[at]
                    likeness[row, at] = other is not None and entity.stands_in(other.implies)
        return np.asarray(likeness, np.float32)

    @cached_property
    def matches(self) -> Floats:
        """As `spelled`, with synonyms, and with a party under any of its names."""
        is_word = np.array([not entity for entity in self.claim.entities])[:, None]
        synonyms = np.clip(2 * self.cosines - 1.1, 0, 0.6) * is_word
        # `The second defendant` is not any defendant.
        is_ranked = np.array(
            [bool(each and each.keys[0] not in each.implies[-1:]) for each in self.claim.entities]
        )
        same_side = (self.our_parties.sides * ~is_ranked)[:, None] * self.their_parties.sides > 0
        return np.asarray(np.maximum(np.maximum(self.spelled, synonyms), 0.8 * same_side), np.float32)

    @cached_property
    def opposites(self) -> Floats:
        """1 where the ground's word reverses the claim's."""
        found = np.zeros_like(self.spelled)
        pairs = claim_words(self.ground.source.language).reversals
        for row, word in enumerate(self.claim.words):
            others = tuple(b for pair in pairs for a, b in (pair, pair[::-1]) if word.startswith(a))
            if others:
                is_opposite = np.array([each.startswith(others) for each in self.ground.vocabulary])
                found[row] = is_opposite[self.ground.word_rows]
        return found

    @cached_property
    def near(self) -> Floats:
        """How much of what stands next to the word in the claim stands next to that place."""
        matches, sentences = self.matches, self.ground.words.sentences
        around = np.zeros_like(matches)
        for gap in range(1, _NEAR + 1):
            fade = np.float32(_FADE ** (gap - 1)) * (sentences[gap:] == sentences[:-gap])
            np.maximum(around[:, gap:], matches[:, :-gap] * fade, out=around[:, gap:])
            np.maximum(around[:, :-gap], matches[:, gap:] * fade, out=around[:, :-gap])
        return self.neighbours(0.55, 0.4) @ around

    @cached_property
    def by_sentence(self) -> Floats:
        return np.asarray(np.maximum.reduceat(self.matches, self.ground.sentence_starts, axis=1))

    @cached_property
    def by_passage(self) -> Floats:
        """As `by_sentence`, where the sentences on both sides count for less."""
        padded = np.pad(self.by_sentence, ((0, 0), (1, 1)))
        return np.asarray(np.maximum(self.by_sentence, 0.6 * np.maximum(padded[:, 2:], padded[:, :-2])))

    @cached_property
    def far(self) -> Floats:
        """How much of the rest of the claim that place's passage has."""
        return np.asarray((self.neighbours(0.9, 0.6) @ self.by_passage)[:, self.ground.sentence_rows])

    def neighbours(self, fade: float, across_clauses: float) -> Floats:
        places = np.arange(len(self.claim))
        weights = fade ** abs(places[:, None] - places) * self.weights
        weights *= np.where(self.claim.clauses[:, None] == self.claim.clauses, 1, across_clauses)
        np.fill_diagonal(weights, 0)
        return np.asarray(weights / (weights.sum(axis=1, keepdims=True) + 0.05), np.float32)


def _groups(numbers: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each run of these rising numbers starts, and the run of each."""
    _, starts, rows = np.unique(numbers, return_index=True, return_inverse=True)
    return starts, rows
