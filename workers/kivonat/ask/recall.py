"""Step 2: candidates from the index, by words and by vectors."""

from collections.abc import Sequence

import numpy as np

from kivonat.ask.matching import Matcher, Rarity
from kivonat.models.vectors import Floats
from kivonat.search.backend import Backend, Bool, Query, Term, any_of
from kivonat.search.codes import codes_of

_CANDIDATES = 24
_FOR_VECTORS = 0.25
_MOST_TERMS = 40
_CODES = 48


def rarity_in(index: Backend, decisions: int) -> Rarity:
    def rarity(field: str, terms: Sequence[str]) -> Floats:
        counts = np.array(index.frequencies(field, terms), np.float32)
        # A word that no decision has matches nothing, but tells how much of the question is unanswered.
        return np.asarray(
            np.log1p(np.maximum(decisions - counts + 0.5, 0) / (np.maximum(counts, 1) + 0.5)), np.float32
        )

    return rarity


def recall(index: Backend, matcher: Matcher, *, by_vectors: bool = True) -> dict[str, float]:
    """Ids with their scores, best first."""
    words, own = [*matcher.own, *matcher.legal], len(matcher.own)
    terms: list[Query] = []
    for at in np.argsort(-matcher.root_weights, kind="stable")[:_MOST_TERMS].tolist():
        word, boost = words[at], words[at].weight * (1 if at < own else 0.6)
        terms += [
            Term("stems", word.stem, boost),
            Term("roots", word.root, boost),
            Term("gist", word.root, boost / 2),
        ]
    found = _shares(index.search(Bool(should=terms), _CANDIDATES).hits)
    if by_vectors:
        codes = codes_of([word.word for word in words], matcher.question.language, _CODES)
        for name, share in _shares(index.search(any_of("codes", codes), _CANDIDATES).hits).items():
            found[name] = found.get(name, 0) + _FOR_VECTORS * share
    return dict(sorted(found.items(), key=lambda hit: -hit[1])[:_CANDIDATES])


def _shares(hits: list[tuple[str, float]]) -> dict[str, float]:
    return {name: score / hits[0][1] for name, score in hits}
