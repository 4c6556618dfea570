"""Step 2: candidates from the index, by words and by vectors."""

from collections.abc import Sequence

import numpy as np

from kivonat.ask.likeness import Likeness
from kivonat.search.backend import Backend, Bool, Flat, Query, Term, any_of

_CANDIDATES = 20
_MOST_WORDS = 60
_BY_VECTORS, _FOR_VECTORS = 8, 0.25


def recall(
    index: Backend, likeness: Likeness, without: Sequence[str] = (), *, by_vectors: bool = False
) -> dict[str, float]:
    """Ids, each with its share of the best score."""
    terms: list[Query] = []
    for at in np.argsort(-likeness.worth, kind="stable")[:_MOST_WORDS].tolist():
        word, boost = likeness.words[at], float(likeness.weights[at])
        terms += [
            Term("stems", word.stem, boost),
            Term("roots", word.root, boost),
            Term("gist", word.root, boost / 2),
        ]
    wanted: list[Query] = [Bool(should=terms), Flat(Term("language", likeness.question.language))]
    hits = index.search(Bool(must=wanted, must_not=any_of("id", without).should), _CANDIDATES).hits
    shares = {name: score / hits[0][1] for name, score in hits}
    if by_vectors:
        nearest = index.nearest(likeness.vector, likeness.question.language, _BY_VECTORS + len(without))
        for name, cosine in [hit for hit in nearest if hit[0] not in without][:_BY_VECTORS]:
            shares[name] = shares.get(name, 0) + _FOR_VECTORS * cosine
    return shares
