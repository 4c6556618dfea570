"""What a reader typed, as a query. Nothing that can be typed is a syntax error."""

import re
from dataclasses import dataclass

from kivonat.errors import Refused
from kivonat.languages import LANGUAGES, language_for
from kivonat.languages.citations import citations_in_query
from kivonat.languages.spelling import clean_characters
from kivonat.search.analysis import Analyser, analyser_of
from kivonat.search.backend import Backend, Bool, Flat, Phrase, Query, Term, any_of
from kivonat.search.keys import dockets_in, without_dockets

MAX_QUERY_CHARACTERS = 500
_MOST_WORDS = 24
_SHORTEST_MEMBER = 4
_PIECE = re.compile(
    r'(?<!\S)(?P<minus>[-–−](?=[^\W\d]|["„“]))?(?:["„“”](?P<phrase>[^"„“”]+)["“”]|(?P<word>\S+))'
)
# These outweigh BM25, so that a hit with more of the words, or with the citation, comes first.
_FOR_A_WORD, _FOR_A_CITATION, _FOR_THE_CASE_ITSELF = 12, 60, 1000


@dataclass(frozen=True)
class Parsed:
    scored: Query
    matching: Query  # the same hits, more cheaply


def parse(typed: str, languages: list[str], index: Backend) -> Parsed:
    if len(typed) > MAX_QUERY_CHARACTERS:
        raise Refused(
            "too_large", f"the query has {len(typed):,} characters; the limit is {MAX_QUERY_CHARACTERS}"
        )
    typed = clean_characters(typed.encode(errors="replace").decode()).strip()
    by_language = [
        (Flat(Term("language", name)), _parse_in(typed, analyser_of(name), index)) for name in languages
    ]
    return Parsed(
        Bool(should=[Bool(must=[only, parsed.scored]) for only, parsed in by_language]),
        Bool(should=[Bool(must=[only, parsed.matching]) for only, parsed in by_language]),
    )


def everything() -> Query:
    return Flat(any_of("language", LANGUAGES))


def _parse_in(typed: str, analyser: Analyser, index: Backend) -> Parsed:
    if not typed:
        return Parsed(everything(), everything())
    phrases, excluded, plain = [], [], []
    for piece in _PIECE.finditer(typed):
        words = analyser.words(piece["phrase"] or piece["word"])
        is_citation = (
            piece["phrase"] and not piece["minus"] and citations_in_query(piece["phrase"], analyser.language)
        )
        if words and piece["minus"]:
            excluded.append(_in_a_row(words, analyser))
        elif words and piece["phrase"] and not is_citation:
            phrases.append(_in_a_row(words, analyser))
        else:
            plain.append(piece["phrase"] or piece[0])
    rest = " ".join(plain)
    dockets, keys = dockets_in(rest), citations_in_query(rest, analyser.language)[:_MOST_WORDS]
    exact: list[Query] = [Flat(Term("id", typed), 10 * _FOR_THE_CASE_ITSELF)]
    exact += [Flat(Term("docket", key), _FOR_THE_CASE_ITSELF) for key in (*dockets, *keys)]
    exact += [Flat(any_of("cited", keys), _FOR_A_CITATION), any_of("cited", keys)]
    words = _words(
        without_dockets(rest) if dockets else rest, analyser, is_beside_a_citation=bool(keys or dockets)
    )
    stems = [(word, each) for word in words for each in stems_in(index, word, analyser)]
    if excluded and not phrases and not rest.strip():
        phrases = [everything()]
    matching = Bool(phrases, [*exact, *(any_of("stems", each) for _, each in stems)], excluded)
    scores = [
        _scored(word, each, 1 / sum(word == other for other, _ in stems), analyser) for word, each in stems
    ]
    related = any_of("roots", analyser.terms(" ".join(words)).roots.split(), 0.5)
    return Parsed(Bool([Flat(matching)], [*phrases, *exact, *scores, related]), matching)


def stems_in(index: Backend, word: str, analyser: Analyser) -> list[list[str]]:
    """The word's stems; or its two members', if it is a compound that the index has only in parts."""
    stems = analyser.stems_for(word)
    if len(stems[0]) < 2 * _SHORTEST_MEMBER or not word.isalpha() or any(index.frequencies("stems", stems)):
        return [stems]
    cuts = range(_SHORTEST_MEMBER, len(stems[0]) - _SHORTEST_MEMBER + 1)
    members = [analyser.stems_for(member)[0] for cut in cuts for member in (stems[0][:cut], stems[0][cut:])]
    counts = index.frequencies("stems", members)
    best = max(range(0, len(members), 2), key=lambda at: min(counts[at : at + 2]))
    return [[member] for member in members[best : best + 2]] if all(counts[best : best + 2]) else [stems]


def _words(text: str, analyser: Analyser, *, is_beside_a_citation: bool) -> list[str]:
    if is_beside_a_citation:
        text = language_for(analyser.language).wording.citation_word.sub(" ", text)
    words = list(dict.fromkeys(analyser.words(text)))
    return (list(filter(analyser.is_content, words)) or words)[:_MOST_WORDS]


def _in_a_row(words: list[str], analyser: Analyser) -> Query:
    if len(words) == 1:
        return any_of("stems", analyser.stems_for(words[0]))
    return Phrase(analyser.terms(" ".join(words)).stems.split())


def _scored(word: str, stems: list[str], share: float, analyser: Analyser) -> Query:
    terms, match = analyser.terms(word), any_of("stems", stems)
    clauses: list[Query] = [Flat(match, _FOR_A_WORD * share), match, any_of("extract", stems, 0.7)]
    if terms.accented:
        # Enough that a word with the typed accents beats one without, however often that is said.
        clauses.append(Flat(Term("accented", terms.accented), _FOR_A_WORD / 2))
    return Bool(should=clauses)
