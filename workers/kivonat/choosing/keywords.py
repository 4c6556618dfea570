"""Which words tell this case from others."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kivonat.choosing.candidates import Candidates
from kivonat.languages.cues import Cue, having_each, names_of
from kivonat.messages import Role
from kivonat.models.columns import Columns, each_named, table_of
from kivonat.models.folder import default_model
from kivonat.models.linear import Features, Vectors
from kivonat.models.sparse import Groups, Sparse, counted, grouped
from kivonat.models.vectors import Floats, Indexes
from kivonat.reading.words import Hashes, Words, words_of

_HEADER_CHARACTERS = 1500
_STRETCHES = 8
_ROLES: tuple[Role, ...] = ("facts", "party", "lower_court", "reasoning", "disposition")
_CUES = (Cue.CLAIM, Cue.QUESTION, Cue.CONCLUDES, Cue.STATUTE)
_PLACES = each_named("in {}", _ROLES) + names_of(_CUES, "in {}")
_PLACE_BITS = 1 << np.arange(len(_PLACES))


@dataclass(frozen=True)
class Roots:
    """The distinct roots of the candidates' words."""

    candidates: Candidates
    words: Words
    groups: Groups
    headnote: str

    @property
    def hashes(self) -> Hashes:
        return self.groups.hashes

    @property
    def of_word(self) -> Indexes:
        return self.groups.of_item

    @cached_property
    def first_words(self) -> Indexes:
        """Where each is first used."""
        return self.groups.members.take(self.groups.bounds[:-1])

    @cached_property
    def uses(self) -> Indexes:
        return self.groups.bounds[1:] - self.groups.bounds[:-1]

    @cached_property
    def by_sentence(self) -> Sparse:
        """A row for each candidate, with a 1 for each root that it has."""
        counts = counted(self.words.sentence_of, self.of_word)
        return counts._replace(values=np.ones_like(counts.values))

    @cached_property
    def vectors_and_rarities(self) -> tuple[Floats, Floats]:
        """By the language's default vectors, so that trained weights hold whichever others are in use."""
        language, words = self.candidates.source.language, self.words
        starts, ends = words.starts.take(self.first_words), words.ends.take(self.first_words)
        vectors, rarities = default_model(language).lexicon(language).look_up(words.text, starts, ends)
        return vectors, np.asarray(rarities / 255, np.float32)

    def mean(self, by_word: NDArray[Any]) -> Floats:
        return np.asarray(np.bincount(self.of_word, by_word) / self.uses, np.float32)

    def are_in(self, text: str) -> NDArray[np.bool_]:
        found = np.zeros(len(self.hashes), np.bool_)
        if text:
            theirs = words_of([text]).roots[1:]
            nearest = self.hashes[:-1].searchsorted(theirs)
            found[nearest[self.hashes[nearest] == theirs]] = True
        return found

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
    return Roots(candidates, words, grouped(words.roots), candidates.reading.particulars.headnote or "")


def keyword_features(roots: Roots, rarities: Floats) -> Features:
    """A row for each root. `rarities` are among decisions, as `RootCounts` gives them."""
    candidates, words, uses = roots.candidates, roots.words, roots.uses
    vectors, in_the_laws = roots.vectors_and_rarities
    frequency, lengths = np.log(uses), words.ends - words.starts
    first_sentence = words.sentence_of[roots.first_words]
    is_inside = np.ones(len(lengths), np.bool_)
    is_inside[np.minimum(words.bounds[:-1] + 1, len(lengths) - 1)] = False
    centre = np.asarray(frequency * rarities**2, np.float32) @ vectors
    towards_centre = vectors @ (centre / (np.linalg.norm(centre) + 1e-6))
    in_places, stretches = _where_used(roots)
    columns: Columns = {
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
        "spread": np.log(stretches, dtype=np.float64),
        _PLACES: in_places,
        "in the header": 1.6 * roots.in_header * rarities,
        "in the headnote": 1.6 * roots.in_headnote * rarities,
        "on the topic": 4 * (towards_centre - towards_centre.mean()),
    }
    return Features(table_of(columns), vectors=Vectors(vectors, partial(np.multiply, 2)))


def _where_used(roots: Roots) -> tuple[NDArray[np.bool_], NDArray[np.uint8]]:
    """By root: whether it is used in each of the places, and in how many stretches of the text."""
    candidates, groups = roots.candidates, roots.groups
    places = np.concatenate([candidates.having_each_role(_ROLES), having_each(candidates.cues, _CUES)])
    stretches = np.arange(len(candidates)) * _STRETCHES // len(candidates)
    by_sentence = _PLACE_BITS @ places | 1 << (len(_PLACES) + stretches)
    by_use = by_sentence.take(roots.words.sentence_of.take(groups.members))
    bits = np.bitwise_or.reduceat(by_use, groups.bounds[:-1])
    return (bits & _PLACE_BITS[:, None]).astype(np.bool_), np.bitwise_count(bits >> len(_PLACES))
