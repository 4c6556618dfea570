"""Where a query's words, phrases and citations stand in a decision."""

import heapq
import re
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kivonat.languages.citations import keys_of
from kivonat.languages.entity import fold
from kivonat.languages.spelling import supported
from kivonat.messages import Result
from kivonat.search.analysis import Analyser, analyser_of, joined
from kivonat.search.backend import KEY_FIELDS, PARTS, PHRASE_FIELDS, Bool, Flat, OneOf, Phrase, Query, Term
from kivonat.search.keys import broader, dockets_in
from kivonat.search.parts import Span, parts_of, without_part
from kivonat.search.spelled import answered, signs_of

# A form may differ from its stem in the stem's last letters, as where a vowel drops out.
_CHANGING_LETTERS, _LONGEST_OPENING = 3, 3
_JOINT = re.compile(r"[-‑](?: ?\n\s*)?\w+|[., ]\d{3}(?!\d)")  # more of a compound, or of an amount
_MOST_JOINTS = 5
_LONGEST_SECTION_NUMBER = 4
_MOST_OF_A_TERM = 150  # in one hit; its passages are chosen among these
_FIRST_UNFOLDED = 0x2100
_ANY_LETTER = "x"  # stands for one that is not Latin, which the analyser may read as its look-alike


class Mark(NamedTuple):
    start: int
    end: int
    term: str  # the stems or the key that it answers
    is_citation: bool = False


class _Sought(NamedTuple):
    """One word in all its forms, one phrase, or some keys."""

    field: str
    texts: tuple[str, ...]


def marks_in(result: Result, query: Query, most_of_a_term: int | None = _MOST_OF_A_TERM) -> list[Mark]:
    """In reading order. They may overlap, as a word does with its phrase."""
    analyser = analyser_of(supported(result.language))
    sought = list(dict.fromkeys(_sought(query, analyser.language)))
    keys = {without_part(key) for field, texts in sought if field in KEY_FIELDS for key in texts}
    marks = list(islice(_citations(result, keys), most_of_a_term))
    # Beside a citation that was found, its numbers alone would only be noise.
    words = [
        each for each in sought if each.field in PHRASE_FIELDS and not (marks and _is_a_short_number(each))
    ]
    finder = _Finder(result.text if words else "", analyser)
    parts = list(parts_of(result)) if any(each.field in PARTS for each in words) else []
    for field, forms in words:
        within = (
            [span for part, span in parts if part == field] if field in PARTS else [(0, len(result.text))]
        )
        marks += [Mark(*span, forms[0]) for span in islice(finder.spans(forms, within), most_of_a_term)]
    return sorted(marks)


def merged(marks: list[Mark]) -> list[Span]:
    spans: list[Span] = []
    for mark in marks:
        if spans and mark.start < spans[-1][1]:
            spans[-1] = spans[-1][0], max(spans[-1][1], mark.end)
        else:
            spans.append((mark.start, mark.end))
    return spans


def _sought(query: Query, language: str) -> Iterator[_Sought]:
    """Without what the query excludes, or asks of another language's decisions."""
    if isinstance(query, Term):
        yield _Sought(query.field, (query.text,))
    elif isinstance(query, Phrase):
        yield _Sought(query.field, (" ".join(query.stems),))
    elif isinstance(query, OneOf):
        yield _Sought(query.field, tuple(query.texts))
    elif isinstance(query, Flat):
        yield from _sought(query.query, language)
    elif isinstance(query, Bool) and not any(_is_another_language(each, language) for each in query.must):
        for each in (*query.must, *query.should):
            yield from _sought(each, language)


def _is_another_language(query: Query, language: str) -> bool:
    term = query.query if isinstance(query, Flat) else query
    return isinstance(term, Term) and term.field == "language" and term.text != language


def _is_a_short_number(sought: _Sought) -> bool:
    return all(each.isdigit() and len(each) <= _LONGEST_SECTION_NUMBER for each in sought.texts)


def _citations(result: Result, keys: set[str]) -> Iterator[Mark]:
    signs = signs_of(keys - {result.language})
    for citation in result.citations if keys - {result.language} else []:
        names = [each for key in keys_of(citation) for each in broader(key)]
        if citation.relation == "own":
            names += dockets_in(result.text[citation.start : citation.end])
        if found := keys.intersection(names) or answered(signs, citation, result.text, result.language):
            yield Mark(citation.start, citation.end, min(found), is_citation=True)


class _Finder:
    """The analyser tells a word's stem. It is slow on new words, so it sees only those that start right."""

    def __init__(self, text: str, analyser: Analyser) -> None:
        self._text, self._plain = text, _plain(text)
        self._readings = cache(lambda words: {analyser.stems(words), analyser.stems(joined(words))})

    def spans(self, forms: Collection[str], within: list[Span]) -> Iterator[Span]:
        """A form is a stem, or a phrase's stems."""
        openings = {tuple(map(_opening, form.split())) for form in forms if form.strip()}
        needed = [each for each in sorted(openings) if not any(_covers(other, each) for other in openings)]
        return heapq.merge(*(self._spans(_candidates(each), set(forms), within) for each in needed))

    def _spans(self, candidates: re.Pattern[str], forms: set[str], within: list[Span]) -> Iterator[Span]:
        starts = tuple(_plain(form.split()[0][:-_CHANGING_LETTERS]) for form in forms if form.strip())
        for at, limit in within:
            while found := candidates.search(self._plain, at, limit):
                start, at = found.start(), found.start() + 1
                for end in reversed(self._ends(found.end())):
                    letters = self._plain[start:end].replace(" ", "")
                    if not letters.startswith(starts) and _ANY_LETTER not in letters:
                        continue
                    if not forms.isdisjoint(self._readings(self._text[start:end])):
                        yield start, end
                        break

    def _ends(self, first: int) -> list[int]:
        ends = [first]
        while len(ends) <= _MOST_JOINTS and (joint := _JOINT.match(self._text, ends[-1])):
            ends.append(joint.end())
        return ends


def _opening(stem: str) -> str:
    """The letters that each form of the stem starts with."""
    length = 1 if stem.isdigit() else min(_LONGEST_OPENING, len(stem) - _CHANGING_LETTERS)
    return _plain(stem[: max(1, length)])


def _covers(shorter: tuple[str, ...], longer: tuple[str, ...]) -> bool:
    return shorter != longer and len(shorter) == len(longer) and all(map(str.startswith, longer, shorter))


@lru_cache(maxsize=1000)
def _candidates(openings: tuple[str, ...]) -> re.Pattern[str]:
    words = []
    for opening in openings:
        kind = "[0-9]" if opening.isdigit() else "[a-z]"
        # With its letters before the look behind, a pattern is sought many times faster.
        # A line may break after two letters.
        start, rest = opening[:2], opening[2:]
        words.append(f"{start}(?<!{kind}{start}){rest and ' *+'}{rest}{kind}*+")
    # Inside a phrase, one stem may span a hyphen or an amount's groups.
    return re.compile(r"(?: ++[a-z]++|(?: [0-9]{3}){1,5})?? *+".join(words))


def _plain(text: str) -> str:
    """Small letters without accents, digits and spaces, each at the offset of its character."""
    codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
    return _plain_characters().take(codes, mode="clip").tobytes().decode("ascii")


@cache
def _plain_characters() -> NDArray[np.uint8]:
    def plain(character: str) -> int:
        folded = fold(character)[:1]
        return ord(" " if not folded.isalnum() else folded if folded.isascii() else _ANY_LETTER)

    return np.array([*(plain(chr(code)) for code in range(_FIRST_UNFOLDED)), ord(" ")], np.uint8)
