"""Whether anything fits a question at all. Some decision always has a few of its words."""

from collections.abc import Sequence
from math import sqrt

from kivonat.ask.question import Question
from kivonat.models.vectors import Floats
from kivonat.search.codes import word_vectors

# Logistic regression on legal and unrelated questions gave these; docs/ask.md has the method.
_FOR_SIGNS, _FOR_LEGAL_WORDS, _FOR_THE_MATCH, _ENOUGH = 21, 11.9, 6.8, 5.1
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
    legal_words = (
        word_vectors([each.word for each in question.keywords], question.language)[1] < _IN_THE_LAWS
    ).sum()
    # One word among few is weak evidence, hence the 5.
    is_legal = (_FOR_SIGNS * question.signs + _FOR_LEGAL_WORDS * legal_words) / (count + 5)
    if not best or is_legal + _FOR_THE_MATCH * best * sqrt(count) < _ENOUGH:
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
