"""Whether a question is about law at all. Some decision always has a few of its words."""

import json
from functools import cache
from math import log1p, sqrt
from pathlib import Path

from kivonat.ask.passages import terms_of, whole_terms
from kivonat.ask.question import Question
from kivonat.ask.ranking import Features
from kivonat.models.asker import Spread, asker_of, weights_for_decisions
from kivonat.search.vectors import word_vectors

GATE_FILE = Path(__file__).with_name("legal_gate.json")  # by language; fitted by benchmarks/legal_gate.py


def is_about_law(question: Question, *, follows_up: bool) -> bool:
    """A follow-up borrows the match of the question before it, so its own words are judged more strictly."""
    gate = _gates().get(question.language)
    if not gate or not question.keywords:
        return True
    score = sum(gate["weights"].get(name, 0) * value for name, value in topic_features(question).items())
    return bool(score >= gate["least"]["follow-up" if follows_up else "first"])


def topic_features(question: Question) -> Features:
    words = [each.word for each in question.keywords]
    vectors, rarities = word_vectors(words, question.language)
    terms = {term for word in words for term in terms_of(word, question.language)}
    counts = _spread().counts
    written = [log1p(counts.get(whole_terms(each.stem, "")[0], 0)) for each in question.keywords]
    scale = sqrt(len(words))
    return {
        "always": 1,
        "signs": question.signs / scale,
        "glossed": sum(bool(each.legal) for each in question.keywords) / scale,
        "words": scale,
        "written by courts": sum(written) / 3 / scale,
        "never written by courts": written.count(0) / scale,
        "rare in the laws": float((rarities**2).sum()) / scale,
        **{f"vector {at}": value for at, value in enumerate((2 * vectors.sum(axis=0) / scale).tolist())},
        **dict.fromkeys(terms, 0.4 / scale),
    }


def _spread() -> Spread:
    return weights_for_decisions(asker_of(None)).spread


@cache
def _gates() -> dict[str, dict[str, dict[str, float]]]:
    return dict(json.loads(GATE_FILE.read_bytes()))
