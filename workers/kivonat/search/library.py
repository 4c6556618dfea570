"""What readers ask of an index."""

import re
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from kivonat.errors import Refused
from kivonat.languages import LANGUAGES
from kivonat.languages.citations import case_key
from kivonat.languages.spelling import supported
from kivonat.messages import Brief, Edited, Finding, LaterTreatment, Outcome, Result, Sentence
from kivonat.search.analysis import analyser_of
from kivonat.search.backend import FACETS, Backend, Bool, Flat, Part, Query, Term, any_of
from kivonat.search.filters import Filters, narrowing
from kivonat.search.identity import has_number
from kivonat.search.marks import marks_in
from kivonat.search.matches import Match, matched_words, matches_of
from kivonat.search.parsing import Needed, everything, parse
from kivonat.search.parts import gist_of
from kivonat.search.records import read_result
from kivonat.search.vectors import text_vectors
from kivonat.search.warnings import warnings_of

Order = Literal["relevance", "date"]

MOST_HITS = 10_000
MOST_NAMESAKES = 200  # every court may have a case of the same number
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")  # JSON can spell one, and no back end takes it
_SIMILAR_WORDS = 20
_FOR_A_VECTOR = 5  # about what one rare word scores


class Particulars(Struct, kw_only=True):
    id: str
    version: int
    language: str
    court: str | None
    case_number: str | None
    decided: str | None
    area: str | None
    outcome: Outcome | None
    brief: Brief | None
    not_citable: str | None
    warnings: list[LaterTreatment]
    edited: Edited | UnsetType = UNSET


class Hit(Particulars, kw_only=True):
    score: float
    headnote: str | None
    sentences: list[Sentence]
    notes: list[Finding]  # on the extract
    matches: list[Match]
    matched_words: list[str]  # as the decision writes them


class Hits(Struct):
    total: int
    hits: list[Hit]
    facets: dict[str, dict[str, int]]
    without_filters: Annotated[int, Meta(description="If the filters leave no hit, how many they hide.")] = 0
    despite_filters: Annotated[
        int, Meta(description="Hits outside the filters, given since the query is their case number.")
    ] = 0


def particulars_of(result: Result, warnings: Sequence[LaterTreatment]) -> dict[str, Any]:
    """`Library.warnings` gives the warnings."""
    own = {name: getattr(result, name) for name in Particulars.__struct_fields__ if name != "warnings"}
    return own | {"warnings": list(warnings)}


def hit_of(
    result: Result, score: float = 0, query: Query | None = None, warnings: Sequence[LaterTreatment] = ()
) -> Hit:
    notes = (result.extract_check or result.check).findings
    marks = marks_in(result, query) if query else []
    return Hit(
        **particulars_of(result, warnings),
        score=round(score, 3),
        headnote=result.headnote,
        sentences=result.sentences,
        notes=notes,
        matches=matches_of(result, marks),
        matched_words=matched_words(result, marks),
    )


class Library:
    def __init__(self, index: Backend) -> None:
        self.index = index

    def results(self, ids: Sequence[str]) -> list[Result]:
        """In this order, without those that are unknown, withdrawn or unreadable."""
        stored = self.stored(ids)
        read = (read_result(stored[name]) for name in ids if name in stored)
        return [found for found in read if isinstance(found, Result)]

    def stored(self, ids: Sequence[str]) -> dict[str, bytes]:
        """The results as JSON, by id."""
        return self.index.stored([name for name in ids if not _HALF_A_CHARACTER.search(name)])

    def result(self, name: str) -> Result | None:
        return next(iter(self.results([name])), None)

    def newest(self, query: Query, count: int) -> list[Result]:
        return self.results([name for name, _ in self.index.search(query, count, by_date=True).hits])

    def numbered(self, key: str) -> list[Result]:
        """The decisions that have this citation's number, of whichever court."""
        namesakes = self.newest(any_of("docket", [case_key(key)]), MOST_NAMESAKES)
        return [each for each in namesakes if has_number(each, key)]

    def warnings(self, results: Sequence[Result]) -> dict[str, list[LaterTreatment]]:
        """By id."""
        return warnings_of(results, self.newest)

    def hits(
        self, results: Sequence[Result], scores: Mapping[str, float] = {}, query: Query | None = None
    ) -> list[Hit]:
        """With their warnings."""
        warnings = self.warnings(results)
        return [hit_of(each, scores.get(each.id, 0), query, warnings[each.id]) for each in results]

    def languages(self) -> dict[str, int]:
        """Those that the index has, with their counts of decisions."""
        counts = self.index.frequencies("language", LANGUAGES)
        return {name: count for name, count in zip(LANGUAGES, counts, strict=True) if count}

    def search(
        self,
        typed: str,
        filters: Filters,
        order: Order = "relevance",
        page: int = 1,
        size: int = 10,
        *,
        match: Needed = "any",
        within: Part | None = None,
    ) -> Hits:
        if page * size > MOST_HITS:
            raise Refused("too_large", f"only the first {MOST_HITS:,} hits can be shown; narrow the search")
        parsed = parse(typed, list(self.languages()), self.index, match, within)
        narrow = narrowing(filters)

        def narrowed(query: Query, but: str | None = None) -> Query:
            """A decision that is asked for by its number passes any filter."""
            needed = [each for name, each in narrow.items() if name != but]
            return Bool([query, Flat(Bool(should=[Bool(needed), parsed.named]))]) if needed else query

        def counts() -> dict[str, dict[str, int]]:
            facets = self.index.facets(narrowed(parsed.matching))
            for name in narrow.keys() & FACETS:  # its other values stay on offer
                facets |= self.index.facets(narrowed(parsed.matching, but=name), [name])
            return facets

        by_date = order == "date" or not typed.strip()
        query = narrowed(parsed.matching if by_date else parsed.scored)
        with ThreadPoolExecutor(1) as beside:  # either back end counts without Python's lock
            facets = beside.submit(counts)
            found = self.index.search(query, size, (page - 1) * size, by_date=by_date)
            hits = Hits(found.total, self._hits(found.hits, parsed.matching), facets.result())
        if narrow and not found.total:
            hits.without_filters = self.index.search(parsed.matching, 1).total
        elif narrow:
            outside = Bool([parsed.named, parsed.matching], must_not=[Bool(list(narrow.values()))])
            hits.despite_filters = self.index.search(outside, 1).total
        return hits

    def best(self, query: Query, count: int, *, by_date: bool = False) -> list[Hit]:
        return self._hits(self.index.search(query, count, by_date=by_date).hits)

    def similar(self, result: Result, count: int = 5) -> list[Hit]:
        """By the rare words of its extract, by that extract's vector, and by what both cite."""
        summary, language = " ".join(gist_of(result)), supported(result.language)
        roots = sorted(set(analyser_of(language).terms(summary).roots.split()))
        counted = sorted(zip(self.index.frequencies("roots", roots), roots, strict=True))
        rare = [root for frequency, root in counted if frequency > 1][:_SIMILAR_WORDS]
        cited = list(dict.fromkeys(citation.key for citation in result.citations if not citation.relation))
        alike = [any_of("roots", rare), any_of("gist", rare), any_of("cited", cited[:_SIMILAR_WORDS], 0.5)]
        nearest = self.index.nearest(text_vectors([summary], language)[0], language, count + 1)
        alike.append(
            Bool(should=[Flat(Term("id", name), _FOR_A_VECTOR * cosine) for name, cosine in nearest])
        )
        return self.best(Bool(should=alike, must_not=[Term("id", result.id)]), count)

    def nth(self, number: int) -> Result | None:
        """Some decision for each number, among the newest."""
        total = min(self.index.search(everything(), 1).total, MOST_HITS)
        found = self.index.search(everything(), 1, number % total, by_date=True).hits if total else []
        return self.result(found[0][0]) if found else None

    def _hits(self, scored: Sequence[tuple[str, float]], query: Query | None = None) -> list[Hit]:
        scores = dict(scored)
        return self.hits(self.results(list(scores)), scores, query)
