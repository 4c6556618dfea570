"""Which words tell this case from others."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kivonat.choosing.candidates import Candidates
from kivonat.languages.cues import Cue, having
from kivonat.models.folder import default_model
from kivonat.models.linear import Features
from kivonat.models.vectors import Floats, Indexes
from kivonat.reading.words import Hashes, Words, words_of

_HEADER_CHARACTERS = 1500
_STRETCHES = 8


@dataclass(frozen=True)
class Roots:
    """The distinct roots of the candidates' words."""

    candidates: Candidates
    words: Words
    hashes: Hashes
    first_words: Indexes  # where each is first used
    of_word: Indexes
    headnote: str

    @cached_property
    def uses(self) -> Indexes:
        return np.bincount(self.of_word)

    @cached_property
    def by_sentence(self) -> Any:
        """A sparse row for each candidate, with a 1 for each root that it has."""
        rows = csr_array(
            (np.ones(len(self.of_word), np.float32), self.of_word.copy(), self.words.bounds.copy())
        )
        rows.sum_duplicates()
        rows.data[:] = 1
        return rows

    @cached_property
    def vectors_and_rarities(self) -> tuple[Floats, Floats]:
        """By the language's default vectors, so that trained weights hold whichever others are in use."""
        language = self.candidates.source.language
        encoded = default_model(language).lexicon(language).encode(self.words.spelled(self.first_words))
        return encoded.vectors, np.asarray(encoded.rarities / 255, np.float32)

    def mean(self, by_word: NDArray[Any]) -> Floats:
        return np.asarray(np.bincount(self.of_word, by_word) / self.uses, np.float32)

    def are_in(self, text: str) -> NDArray[np.bool_]:
        return np.isin(self.hashes, words_of([text]).roots[1:])

    @cached_property
    def in_headnote(self) -> NDArray[np.bool_]:
        return self.are_in(self.headnote)

    @cached_property
    def in_header(self) -> NDArray[np.bool_]:
        source = self.candidates.source
        end = source.segments[self.candidates.reading.candidates[0]].start
        return self.are_in(source.text[: min(end, _HEADER_CHARACTERS)])


def roots_of(candidates: Candidates) -> Roots:
    words = words_of(candidates.texts)
    hashes, first_words, of_word = np.unique(words.roots, return_index=True, return_inverse=True)
    return Roots(
        candidates, words, hashes, first_words, of_word, candidates.reading.particulars.headnote or ""
    )


def keyword_features(roots: Roots, rarities: Floats) -> Features:
    """A row for each root. `rarities` are among decisions, as `RootCounts` gives them."""
    candidates, words, uses = roots.candidates, roots.words, roots.uses
    vectors, in_the_laws = roots.vectors_and_rarities
    frequency, lengths = np.log(uses), words.ends - words.starts
    first_sentence = words.sentence_of[roots.first_words]
    is_inside = np.ones(len(lengths), np.bool_)
    is_inside[np.minimum(words.bounds[:-1] + 1, len(lengths) - 1)] = False
    centre = (frequency * rarities**2) @ vectors
    places = {
        role: candidates.having_role(role)
        for role in ("facts", "party", "lower_court", "reasoning", "disposition")
    }
    places |= {
        cue.name.lower(): having(candidates.cues, cue)
        for cue in (Cue.CLAIM, Cue.QUESTION, Cue.CONCLUDES, Cue.STATUTE)
    }
    stretches = np.arange(len(candidates)) * _STRETCHES // len(candidates) == np.arange(_STRETCHES)[:, None]
    is_used_in = (roots.by_sentence.T @ np.array([*places.values(), *stretches], np.float32).T).T > 0
    columns = {
        "always": np.ones(len(uses)),
        "frequency": frequency,
        "share of the text": np.log(1000 * uses / len(lengths) + 0.5),
        "once": uses == 1,
        "twice": uses == 2,
        "rare in decisions": 1.6 * rarities,
        "very rare in decisions": 2.5 * rarities**2,
        "frequent and rare": 1.6 * frequency * rarities,
        "rare in the laws": 2 * in_the_laws,
        "capitalised": roots.mean(words.is_capitalised & is_inside),
        "length": np.log(roots.mean(lengths)),
        "short": lengths[roots.first_words] < 4,
        "several forms": 3 * roots.mean(words.endings != words.endings[roots.first_words][roots.of_word]),
        "first use": first_sentence / len(candidates),
        "early": np.exp(-first_sentence / 8),
        "spread": np.log(is_used_in[len(places) :].sum(axis=0)),
        **{f"in {name}": is_used for name, is_used in zip(places, is_used_in, strict=False)},
        "in the header": 1.6 * roots.in_header * rarities,
        "in the headnote": 1.6 * roots.in_headnote * rarities,
        "on the topic": 4 * (vectors - vectors.mean(axis=0)) @ centre / (np.linalg.norm(centre) + 1e-6),
    }
    return with_vectors(columns, 2 * vectors)


def with_vectors(columns: dict[str, NDArray[Any]], vectors: Floats) -> Features:
    names = (*columns, *(f"vector {number}" for number in range(vectors.shape[1])))
    return Features(
        names, np.hstack([np.array(list(columns.values()), np.float32).T, vectors], dtype=np.float32)
    )
