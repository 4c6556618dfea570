"""Whether anything fits a question at all. Some decision always has a few of its words."""

from collections.abc import Sequence
from math import sqrt

from kivonat.search.asking.question import Question
from kivonat.search.codes import word_vectors

# Logistic regression on legal and unrelated questions gave these; docs/ask.md has the method.
_FOR_SIGNS, _FOR_LEGAL_WORDS, _FOR_THE_MATCH, _ENOUGH = 21, 11.9, 6.8, 5.1
_IN_THE_LAWS = 0.75  # the rarity below which a word is at home in the model's legal corpus
_LEAST_SHARE_OF_THE_BEST = 0.4


def fitting(question: Question, matches: Sequence[float]) -> list[int]:
    """Which candidates may be shown, given the share of the question that each has."""
    count, best = len(question.keywords), max(matches, default=0)
    legal_words = (
        word_vectors([each.word for each in question.keywords], question.language)[1] < _IN_THE_LAWS
    ).sum()
    # One word among few is weak evidence, hence the 5.
    is_legal = (_FOR_SIGNS * question.signs + _FOR_LEGAL_WORDS * legal_words) / (count + 5)
    if not best or is_legal + _FOR_THE_MATCH * best * sqrt(count) < _ENOUGH:
        return []
    return [at for at, match in enumerate(matches) if match >= _LEAST_SHARE_OF_THE_BEST * best]
