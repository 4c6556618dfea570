"""Where a query's words, phrases and citations stand in a decision."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kivonat.languages.citations import keys_of
from kivonat.languages.entity import fold
from kivonat.languages.spelling import supported
from kivonat.messages import Result
from kivonat.search.analysis import Analyser, analyser_of
from kivonat.search.backend import KEY_FIELDS, PARTS, PHRASE_FIELDS, Bool, Flat, OneOf, Phrase, Query, Term
from kivonat.search.keys import broader, dockets_in
from kivonat.search.parts import Span, parts_of, without_part
from kivonat.search.spelled import answered

# A form may differ from its stem in the stem's last letters, as where a vowel drops out.
_CHANGING_LETTERS, _LONGEST_OPENING = 3, 3
_JOINED = re.compile(r"(?:-\w+|[. ]\d{3}\b)+")  # the rest of a hyphenated word, or of an amount
_LONGEST_SECTION_NUMBER = 4
_MOST_OF_A_TERM = 150  # in one hit; its passages are chosen among these
_FIRST_UNFOLDED = 0x2100


class Mark(NamedTuple):
    start: int
    end: int
    term: str  # the stems or the key that it answers
    is_citation: bool = False


def marks_in(result: Result, query: Query, most_of_a_term: int | None = _MOST_OF_A_TERM) -> list[Mark]:
    """In reading order. They may overlap, as a word does with its phrase."""
    analyser = analyser_of(supported(result.language))
    wanted = list(_wanted(query, analyser.language))
    keys = {without_part(each.text) for each in wanted if isinstance(each, Term) and each.field in KEY_FIELDS}
    marks = list(islice(_citations(result, keys), most_of_a_term))
    phrases = dict.fromkeys(filter(None, map(_as_phrase, wanted)))
    plain = _plain(result.text) if phrases else ""
    has_citation = bool(marks)
    for field, stems in phrases:
        # Beside a citation that was found, its numbers alone would only be noise.
        if has_citation and stems.isdigit() and len(stems) <= _LONGEST_SECTION_NUMBER:
            continue
        within = [span for part, span in parts_of(result) if part == field] if field in PARTS else None
        spans = _spans(stems, result.text, plain, [(0, len(plain))] if within is None else within, analyser)
        marks += [Mark(*span, stems) for span in islice(spans, most_of_a_term)]
    return sorted(marks)


def merged(marks: list[Mark]) -> list[Span]:
    spans: list[Span] = []
    for mark in marks:
        if spans and mark.start < spans[-1][1]:
            spans[-1] = spans[-1][0], max(spans[-1][1], mark.end)
        else:
            spans.append((mark.start, mark.end))
    return spans


def _wanted(query: Query, language: str) -> Iterator[Term | Phrase]:
    """Without what the query excludes, or asks of another language's decisions."""
    if isinstance(query, Term | Phrase):
        yield query
    elif isinstance(query, OneOf):
        yield from (Term(query.field, text) for text in query.texts)
    elif isinstance(query, Flat):
        yield from _wanted(query.query, language)
    elif isinstance(query, Bool) and not any(_is_another_language(each, language) for each in query.must):
        for each in (*query.must, *query.should):
            yield from _wanted(each, language)


def _is_another_language(query: Query, language: str) -> bool:
    term = query.query if isinstance(query, Flat) else query
    return isinstance(term, Term) and term.field == "language" and term.text != language


def _as_phrase(query: Term | Phrase) -> tuple[str, str] | None:
    stems = query.text if isinstance(query, Term) else " ".join(query.stems)
    return (query.field, stems) if query.field in PHRASE_FIELDS and stems else None


def _citations(result: Result, keys: set[str]) -> Iterator[Mark]:
    for citation in result.citations if keys - {result.language} else []:
        names = [each for key in keys_of(citation) for each in broader(key)]
        if citation.relation == "own":
            names += dockets_in(result.text[citation.start : citation.end])
        if found := keys.intersection(names) or answered(keys, citation, result.text, result.language):
            yield Mark(citation.start, citation.end, min(found), is_citation=True)


def _spans(stems: str, text: str, plain: str, within: list[Span], analyser: Analyser) -> Iterator[Span]:
    """The analyser decides. It is slow on new words, so it sees only those that start right."""
    candidates, answers = _candidates(stems), cache(lambda words: analyser.stems(words).split())
    wanted = stems.split()
    for at, limit in within:
        while found := candidates.search(plain, at, limit):
            start, at = found.start(), found.start() + 1
            for end in _ends(text, found):
                if answers(text[start:end]) == wanted:
                    yield start, end
                    break


def _ends(text: str, found: re.Match[str]) -> Iterator[int]:
    if joined := _JOINED.match(text, found.end()):
        yield joined.end()
    yield found.end()


def _candidates(stems: str) -> re.Pattern[str]:
    first, *rest = (
        _plain(stem)[: 1 if stem.isdigit() else max(1, min(_LONGEST_OPENING, len(stem) - _CHANGING_LETTERS))]
        for stem in stems.split()
    )
    # With its letters first, a pattern is sought many times faster.
    opening = rf"{first}(?<!{'[0-9]' if first.isdigit() else '[a-z]'}{first})"
    pieces = [
        rf"{start}{'[0-9]' if letters.isdigit() else '[a-z]'}*+"
        for start, letters in zip([opening, *rest], [first, *rest], strict=True)
    ]
    # One stem may span a hyphen, or an amount's groups.
    return re.compile(r"(?: [a-z]++|(?: [0-9]{3}){1,5})?? *+".join(pieces))


def _plain(text: str) -> str:
    """Small letters without accents, digits and spaces, each at the offset of its character."""
    codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
    return _plain_characters().take(codes, mode="clip").tobytes().decode("ascii")


@cache
def _plain_characters() -> NDArray[np.uint8]:
    def plain(character: str) -> int:
        folded = fold(character)[:1]
        return ord(" " if not folded.isalnum() else folded if folded.isascii() else "x")

    return np.array([*(plain(chr(code)) for code in range(_FIRST_UNFOLDED)), ord(" ")], np.uint8)
