"""ROUGE F1 on lower-cased Unicode words with Snowball stems. ROUGE-L is over the whole text."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import Stemmer

from kivonat.languages import language_for
from kivonat.languages.marks import normalised

Words = Sequence[str]

_WORD = re.compile(r"[^\W_]+")


def tokenise(text: str, language: str | None) -> list[str]:
    """With no language, the words are not stemmed."""
    words = _WORD.findall(normalised("NFC", text).lower())
    return list(_stemmer(language).stemWords(words)) if language else words


@cache
def _stemmer(language: str) -> Any:
    return Stemmer.Stemmer(language_for(language).spelling.stemmer)


def rouge_1(summary: Words, reference: Words) -> float:
    return _f1((Counter(summary) & Counter(reference)).total(), len(summary), len(reference))


def rouge_2(summary: Words, reference: Words) -> float:
    shared = Counter(pairwise(summary)) & Counter(pairwise(reference))
    return _f1(shared.total(), len(summary) - 1, len(reference) - 1)


def rouge_l(summary: Words, reference: Words) -> float:
    # The longest common subsequence, with a row of its table in the bits of one integer.
    places: dict[str, int] = {}
    for place, word in enumerate(reference):
        places[word] = places.get(word, 0) | 1 << place
    row = everywhere = (1 << len(reference)) - 1
    for word in summary:
        matches = row & places.get(word, 0)
        row = (row + matches | row - matches) & everywhere
    return _f1(len(reference) - row.bit_count(), len(summary), len(reference))


def pair_precision(sentence: Words, pairs: set[tuple[str, str]]) -> float:
    """The share of the sentence's word pairs that are among these."""
    return sum(pair in pairs for pair in pairwise(sentence)) / max(1, len(sentence) - 1)


def _f1(shared: int, summary: int, reference: int) -> float:
    return 2 * shared / (summary + reference) if shared else 0.0
