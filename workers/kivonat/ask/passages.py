"""Step 3: a decision as its sentences. All of them tell its topic, but only the court's own may answer."""

from array import array
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from kivonat.languages.cues import Cue, find_cues
from kivonat.languages.entity import fold
from kivonat.messages import Result, Sentence
from kivonat.models.vectors import Floats
from kivonat.reading.voices import OWN_VOICES
from kivonat.search.analysis import analyser_of
from kivonat.search.memo import memo
from kivonat.search.vectors import text_vectors
from kivonat.stages.pipeline import sentences_of

_RUN = 5
_LONGEST_TEXT = 200_000
_CACHED_TOKENS = 300_000
_SIEVE = 2**16
_FEWEST_WORDS = 5
_CUES = {
    "concludes": Cue.CONCLUDES | Cue.BECAUSE,
    "own voice": Cue.OPINION | Cue.OWN_VOICE,
    "principle": Cue.PRINCIPLE,
    "denies": Cue.NEGATION,
    "aside": Cue.ASIDE | Cue.EVIDENCE,
    "quotes a statute": Cue.STATUTE,
    "refers back": Cue.REFERS_BACK,
    "asks": Cue.QUESTION,
    "claims": Cue.CLAIM,
    "routine": Cue.COSTS | Cue.REMEDY | Cue.PROCEDURE,
}


def runs_of(word: str) -> list[str]:
    """Runs of letters find a word inside a compound, and across derivations that no stemmer joins."""
    padded = f" {fold(word)} "
    return [padded[at : at + _RUN] for at in range(len(padded) - _RUN + 1)]


def whole_terms(stems: str, roots: str) -> list[str]:
    """Marked, so that none is taken for a run."""
    return [*(f"={stem}" for stem in stems.split()), *(f"~{root}" for root in roots.split())]


def terms_of(token: str, language: str) -> list[str]:
    analyser = analyser_of(language)
    words, terms = filter(analyser.is_content, analyser.words(token)), analyser.terms(token)
    return [*chain(*map(runs_of, words)), *whole_terms(terms.stems, terms.roots)]


@cache
def _hasher(language: str) -> Callable[[str], bytes]:
    """From a token to its terms' hashes, packed so that a row's are joined in one step."""
    return memo(lambda token: array("q", map(hash, terms_of(token, language))).tobytes(), _CACHED_TOKENS)


class Precedent:
    """Its rows are its sentences, and then its title."""

    def __init__(self, result: Result) -> None:
        self.result = result
        self.sentences = _sentences(result)
        titles = [result.brief.subject, *result.brief.keywords] if result.brief else []
        self.texts = [
            *(each.text for each in self.sentences),
            " ".join(filter(None, [*titles, result.headnote])),
        ]
        self.purposes = {each.start: each.purpose for each in result.sentences}
        self.is_own = np.array([*(each.role in OWN_VOICES for each in self.sentences), False])
        self.is_gist = np.array([*(each.start in self.purposes for each in self.sentences), True])
        tokens = list(map(str.split, self.texts))
        self.lengths = np.array(list(map(len, tokens)), np.float32)
        self.answers = np.flatnonzero(self.is_own & (self.lengths >= _FEWEST_WORDS))
        hasher = _hasher(result.language)
        by_row = [b"".join(map(hasher, row)) for row in tokens]
        self._hashes = np.frombuffer(b"".join(by_row), np.int64)
        self._ends = np.cumsum(list(map(len, by_row))) // self._hashes.itemsize

    def having(self, hashes: NDArray[np.int64]) -> Floats:
        """By term and row, 1 where the row has the term. No term may be given twice."""
        sieve = np.zeros(_SIEVE, np.bool_)  # their last bits rule out nearly all of the decision's terms
        sieve[hashes & (_SIEVE - 1)] = True
        places = np.flatnonzero(sieve[self._hashes & (_SIEVE - 1)])
        order = np.argsort(hashes)
        terms = order.take(hashes.searchsorted(self._hashes[places], sorter=order), mode="clip")
        is_same = hashes[terms] == self._hashes[places]
        found = np.zeros((len(hashes), len(self.texts)), np.float32)
        found[terms[is_same], self._ends.searchsorted(places[is_same], "right")] = 1
        return found

    def _states_a_rule(self, sentence: Sentence) -> bool:
        """A uniformity decision's ruling is its headnote."""
        is_holding = self.purposes.get(sentence.start) == "holding"
        return sentence.role == "headnote" or (sentence.role == "disposition" and is_holding)

    @cached_property
    def vectors(self) -> Floats:
        """Of its rows."""
        return text_vectors(self.texts, self.result.language)

    @cached_property
    def traits(self) -> dict[str, Floats]:
        """What is known of each of its answers, whatever was asked."""
        answers = [self.sentences[at] for at in self.answers]
        cues = find_cues([each.text for each in answers], self.result.language)
        rulings = [each for each in answers if each.role == "disposition"]
        traits: dict[str, Sequence[float]] = {
            name: ((cues & cue) > 0).tolist() for name, cue in _CUES.items()
        }
        traits |= {
            "headnote": list(map(self._states_a_rule, answers)),
            "ruling": [each.role == "disposition" for each in answers],
            "first ruling": [each in rulings[:1] for each in answers],
            "in the extract": [each.start in self.purposes for each in answers],
            "holding": [self.purposes.get(each.start) == "holding" for each in answers],
            "has figures": [any(map(str.isdigit, each.text)) for each in answers],
            "length": np.log(self.lengths[self.answers]).tolist(),
            "place": np.linspace(0, 1, len(answers)).tolist(),
        }
        return {name: np.array(values, np.float32) for name, values in traits.items()}


def _sentences(result: Result) -> list[Sentence]:
    """Of a very long decision only the extract and the end, or the asker would be kept waiting."""
    start = len(result.text) - _LONGEST_TEXT
    if start > 0 and result.voices is None:
        return result.sentences
    chosen = {each.start for each in result.sentences}
    return [
        each
        for each in sentences_of(result)
        if each.start >= start or each.start in chosen or each.role in ("disposition", "headnote")
    ]
