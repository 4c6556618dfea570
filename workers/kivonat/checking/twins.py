"""Contrast candidates beyond entities: a claim as it would read with one thing turned round."""

import re
from collections.abc import Iterator
from itertools import combinations, islice, zip_longest
from typing import NamedTuple

from kivonat.checking.parsed import ParsedText
from kivonat.checking.parties import party_at
from kivonat.languages.claims import claim_words
from kivonat.languages.entities import substitute

_MOST = 6


class Twin(NamedTuple):
    text: str
    mistake: str


def twins_of(summary: ParsedText, sentence: int) -> list[Twin]:
    """Some of each kind."""
    claim, language = summary.text_of(sentence), summary.language
    kinds = (
        (Twin(text, "party") for text in _exchanged(summary, sentence)),
        (Twin(text, "negation") for text in _flipped(claim, language)),
        (Twin(text, "negation") for text in _reversed(claim, language) if text != claim),
    )
    mixed = (twin for each in zip_longest(*kinds) for twin in each if twin)
    return list(dict.fromkeys(islice(mixed, _MOST)))


def _exchanged(summary: ParsedText, sentence: int) -> Iterator[str]:
    text, part = summary.text, summary.sentences[sentence]
    named = (party_at(summary, token) for token in summary.tokens_of(sentence).tolist())
    parties = list(islice(filter(None, named), _MOST))
    for one, other in combinations(parties, 2):
        first = substitute(summary.language, text, one, text, other)
        second = substitute(summary.language, text, other, text, one)
        if one.keys != other.keys and first and second and first[1] <= second[0]:
            yield (
                text[part.start : first[0]]
                + first[2]
                + text[first[1] : second[0]]
                + second[2]
                + text[second[1] : part.end]
            )


def _flipped(claim: str, language: str) -> Iterator[str]:
    for pattern, replacement in claim_words(language).denied:
        for found in re.finditer(pattern, claim):
            yield claim[: found.start()] + found.expand(replacement) + claim[found.end() :]


def _reversed(claim: str, language: str) -> Iterator[str]:
    for pair in claim_words(language).reversals:
        for word, opposite in (pair, pair[::-1]):
            yield re.sub(rf"\b{word}(?=\w{{0,{len(word) - 2}}}\b)", opposite, claim, count=1)
