"""What a reader typed, as a query. Nothing that can be typed is a syntax error."""

import re
from dataclasses import dataclass
from typing import Literal

from kivonat.errors import Refused
from kivonat.languages import LANGUAGES, language_for
from kivonat.languages.spelling import clean_characters
from kivonat.search.analysis import analyser_of
from kivonat.search.backend import Backend, Bool, Flat, OneOf, Part, Query, Term, any_of
from kivonat.search.exclusions import kept_and_excluded
from kivonat.search.operators import Expression, Joined, expression_of
from kivonat.search.spelled import loose, number_key, typed_keys
from kivonat.search.wanted import FOR_THE_CASE_ITSELF, RunReader

Needed = Literal["any", "all"]  # of the words

MAX_QUERY_CHARACTERS = 500
_PIECE = re.compile(r'(?<!\S)[-–−(]*["„“”»][^"„“”»«]+["“”«]\)*|\S+')
_PHRASE = re.compile(r'\(*["„“”»]([^"„“”»«]+)["“”«]\)*')
_NOTHING = Bool(must=[])  # what a run of punctuation gives


@dataclass(frozen=True)
class Parsed:
    scored: Query
    matching: Query  # the same hits, more cheaply
    named: Query  # the decisions whose own number is all that was typed


def parse(
    typed: str, languages: list[str], index: Backend, match: Needed = "any", within: Part | None = None
) -> Parsed:
    if len(typed) > MAX_QUERY_CHARACTERS:
        raise Refused(
            "too_large", f"the query has {len(typed):,} characters; the limit is {MAX_QUERY_CHARACTERS}"
        )
    typed = clean_characters(typed.encode(errors="replace").decode()).strip()
    by_language = {name: _Parser(name, index, match, within).parse(typed) for name in languages}
    only = {name: Flat(Term("language", name)) for name in languages}
    return Parsed(
        Bool(should=[Bool(must=[only[name], each.scored]) for name, each in by_language.items()]),
        Bool(should=[Bool(must=[only[name], each.matching]) for name, each in by_language.items()]),
        Bool(should=[each.named for each in by_language.values()]),
    )


def everything() -> Query:
    return Flat(any_of("language", LANGUAGES))


class _Parser:
    """Reads one query in one language."""

    def __init__(self, language: str, index: Backend, match: Needed, within: Part | None) -> None:
        self._analyser, self._match, self._within = analyser_of(language), match, within
        self._index = index
        self._reader = RunReader(self._analyser, index, within)
        self._scores: list[Query] = []
        self._own_numbers: list[str] = []

    def parse(self, typed: str) -> Parsed:
        pieces, operators = _PIECE.findall(typed), language_for(self._analyser.language).operators
        # Pasted from a decision, a citation may have a dash that excludes nothing.
        is_pasted = bool(re.search(r"\d", typed)) and any(self._index.frequencies("spelled", [loose(typed)]))
        pieces, groups = (pieces, []) if is_pasted else kept_and_excluded(pieces, operators)
        excluded = [self._excluded(expression_of(group, operators)) for group in groups]
        expression = expression_of(pieces, operators)
        if not pieces:
            matching = Bool([everything()], must_not=excluded)
            return Parsed(matching, matching, Bool())
        asked = self._query(expression, self._match)
        numbers = self._own_numbers if isinstance(expression, list) else []
        whole = Bool(should=[Term("id", typed), Term("docket", number_key(typed))])
        as_written = Term("spelled", loose(typed)) if is_pasted and not self._within else Bool()
        matching = Bool(should=[asked, whole, as_written], must_not=excluded)
        scored = Bool([Flat(matching)], [*self._scores, Flat(whole, 10 * FOR_THE_CASE_ITSELF)])
        named = Bool(should=[whole, OneOf("docket", numbers)], must_not=excluded)
        return Parsed(scored, matching, named)

    def _excluded(self, expression: Expression) -> Query:
        """As written, so that no more is hidden than was asked for."""
        if not isinstance(expression, Joined):
            return self._reader.in_a_row(" ".join(expression))
        operands = list(map(self._excluded, expression.operands))
        return Bool(must=operands) if expression.operator == "AND" else Bool(should=operands)

    def _query(self, expression: Expression, match: Needed) -> Query:
        """Beside an operator, every word of a run is needed."""
        if not isinstance(expression, Joined):
            return self._run(expression, match)
        operands = [query for each in expression.operands if (query := self._query(each, "all")) != _NOTHING]
        return Bool(must=operands) if expression.operator == "AND" else Bool(should=operands)

    def _run(self, pieces: list[str], match: Needed) -> Query:
        phrases, plain = [], []
        for piece in pieces:
            quoted = _PHRASE.fullmatch(piece)
            if quoted and self._analyser.words(piece) and not typed_keys(quoted[1], self._analyser.language):
                phrases.append(self._reader.in_a_row(quoted[1]))
            else:
                plain.append(quoted[1] if quoted else piece)
        wanted = self._reader.read(" ".join(plain))
        self._scores += [*phrases, *wanted.scores]
        self._own_numbers = [] if phrases else wanted.own_numbers
        return Bool([*phrases, *wanted.terms]) if match == "all" else Bool(phrases, wanted.terms)
