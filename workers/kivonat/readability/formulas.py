"""Readability formulas. A citation or a date counts as one short word."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from kivonat.errors import Refused
from kivonat.languages import language_for
from kivonat.languages.citations import find_citations
from kivonat.messages import Citation, Readability
from kivonat.messages.internal import Segment, Source
from kivonat.models.tokens import codes_of

_SPACE, _MARK, _DIGIT, _LETTER, _VOWEL = range(5)
_WORDS = 0


def sentence_counts(
    text: str, segments: Sequence[Segment], citations: Sequence[Citation], language: str
) -> NDArray[np.intp]:
    """Rows of words, long words, syllables, citations and subordinate clauses; a column for each segment."""
    prose = language_for(language).prose
    kinds = _kinds().take(codes_of(f" {text} "), mode="clip")
    cited, cited_ends = _edges(citations)
    lengths = cited_ends - cited
    kinds[np.arange(1, lengths.sum() + 1) + (cited_ends - lengths.cumsum()).repeat(lengths)] = _DIGIT
    for start, end in prose.dates(text, kinds == _DIGIT):
        kinds[start + 1 : end + 1] = _DIGIT
    is_ink = kinds != _SPACE
    starts = (is_ink[1:] > is_ink[:-1]).nonzero()[0]
    inked = kinds[1:]
    letters_before = (kinds >= _LETTER).cumsum(dtype=np.int32).take(np.append(starts, -1))
    letters = letters_before[1:] - letters_before[:-1]
    is_word = (letters > 0) | (inked.take(starts) == _DIGIT) | (inked[1:].take(starts) == _DIGIT)
    words = starts.compress(is_word)
    places = [
        words,
        starts.compress(letters > prose.long_word),
        words.repeat(_syllables(text, inked, words, language)) if prose.flesch else words[:0],
        cited,
        np.fromiter(map(re.Match.start, prose.subordinator.finditer(text)), np.intp),
    ]
    edges = _edges(segments)
    before = np.array([each.searchsorted(edges) for each in places])
    return np.asarray(before[:, 1] - before[:, 0])


def readability_of(source: Source) -> Readability:
    """The formulas for any text, as `measure` gives them for a whole decision."""
    text, language = source.text, source.language
    found = formulas(
        sentence_counts(text, source.segments, find_citations(text, language), language), language
    )
    if not found:
        raise Refused("not_a_decision", "the text has no words")
    return found


def _edges(spans: Sequence[Segment] | Sequence[Citation]) -> NDArray[np.intp]:
    """A row of starts and a row of ends."""
    return np.fromiter(
        [each.start for each in spans] + [each.end for each in spans], np.intp, 2 * len(spans)
    ).reshape(2, -1)


def formulas(counts: NDArray[np.intp], language: str) -> Readability | None:
    sentences = np.count_nonzero(counts[_WORDS])
    if not sentences:
        return None
    words, long_words, syllables, citations, clauses = counts.sum(axis=1).tolist()
    length = words / int(sentences)
    return Readability(
        sentence_length=round(length, 2),
        lix=round(length + 100 * long_words / words, 2),
        flesch=round(206.835 - 1.015 * length - 84.6 * syllables / words, 2)
        if language_for(language).prose.flesch
        else None,
        citation_density=round(100 * citations / words, 2),
        clause_depth=round(1 + clauses / int(sentences), 2),
    )


def _syllables(
    text: str, kinds: NDArray[np.uint8], words: NDArray[np.intp], language: str
) -> NDArray[np.intp]:
    """Runs of vowels, less the silent ones; at least one a word."""
    is_vowel = kinds == _VOWEL
    opens = is_vowel & ~np.concatenate([[False], is_vowel[:-1]])
    opens[[found.start() for found in language_for(language).prose.silent_vowel.finditer(text)]] = False
    return np.maximum(np.add.reduceat(opens, words, dtype=np.intp), 1)


@cache
def _kinds() -> NDArray[np.uint8]:
    """The kind of each character, by code point. Those past the table count as marks."""
    kinds = np.full(0x2100, _MARK, np.uint8)
    characters = np.arange(len(kinds) - 1, dtype=np.uint32).view("U1")
    tests = (_SPACE, np.strings.isspace), (_DIGIT, np.strings.isdecimal), (_LETTER, np.strings.isalpha)
    for kind, test in tests:
        kinds[test(characters).nonzero()] = kind
    kinds[list(map(ord, "aeiouyAEIOUY"))] = _VOWEL
    return kinds
