"""Whether anything fits a question at all. Some decision always has a few of its words."""

import json
from collections.abc import Sequence
from functools import cache
from math import sqrt
from pathlib import Path

from kivonat.ask.question import Question
from kivonat.ask.ranking import Features, scores_of
from kivonat.models.vectors import Floats
from kivonat.search.codes import word_vectors

GATE_FILE = Path(__file__).with_name("legal_gate.json")  # fitted by benchmarks/legal_gate.py

# The limits below are set by hand.
_IN_THE_LAWS = 0.75  # the rarity below which a word is at home in the model's legal corpus
_SEVERAL_WORDS, _LEAST_BEYOND_ONE_WORD = 4, 0.115  # one shared word may be chance
_LEAST_SHARE_OF_THE_BEST = 0.4
# A legal question, too, may be one that no decision here answers.
_LEAST_OF_THE_BEST, _LEAST_OF_EACH = 0.4, 0.5


def fitting(question: Question, shares: Sequence[Floats], gists: Sequence[float]) -> list[int]:
    """Which candidates may be shown.

    `shares` is how much of the question each has, by keyword, and `gists` how much its extract has.
    """
    matches = [float(each.sum()) for each in shares]
    count, best = len(question.keywords), max(matches, default=0)
    if not best or scores_of([gate_features(question, best)], _gate())[0] < 0:
        return []
    beyond_one_word = max(float(each.sum() - each.max()) for each in shares)
    if count >= _SEVERAL_WORDS and beyond_one_word * sqrt(count) < _LEAST_BEYOND_ONE_WORD:
        return []
    return [
        at
        for at, (match, gist) in enumerate(zip(matches, gists, strict=True))
        if match >= _LEAST_SHARE_OF_THE_BEST * best
        and (match + gist) * sqrt(count) >= (_LEAST_OF_THE_BEST if match == best else _LEAST_OF_EACH)
    ]


def gate_features(question: Question, best_match: float) -> Features:
    """What tells a legal question from an unrelated one."""
    count = len(question.keywords)
    rarities = word_vectors([each.word for each in question.keywords], question.language)[1]
    # One word among few is weak evidence, hence the 5.
    return {
        "always": 1,
        "signs": question.signs / (count + 5),
        "legal words": int((rarities < _IN_THE_LAWS).sum()) / (count + 5),
        "best match": best_match * sqrt(count),
    }


@cache
def _gate() -> dict[str, float]:
    return dict(json.loads(GATE_FILE.read_bytes()))
