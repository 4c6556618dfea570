"""What later decisions did to a decision. Worked out when asked, so the order of arrival cannot matter."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from kivonat.languages.citations import case_key
from kivonat.messages import Citation, LaterTreatment, Passage, Result, Treatment
from kivonat.search.backend import Query, any_of
from kivonat.search.identity import is_by_number_alone, means, own_keys

Newest = Callable[[Query, int], list[Result]]  # at most so many results that match

_GRAVEST_FIRST: list[Treatment] = ["quashes", "overrules", "modifies", "departs"]
_OF_A_JUDGMENT = ("quashes", "modifies")
_MOST_LATER = 50  # for each decision that is asked about
_MOST_INSTANCES = 4  # above a decision: two appeals, a uniformity complaint and a constitutional one


class _Blow(NamedTuple):
    by: Result
    citation: Citation
    against_it: "list[_Blow]"  # what the later decision suffered in its turn


def marks_against(result: Result) -> list[str]:
    """The terms under which a decision is found by those that it speaks against."""
    return [_mark(case_key(each.key)) for each in result.citations if each.treatment in _GRAVEST_FIRST]


def warnings_of(results: Sequence[Result], newest: Newest) -> dict[str, list[LaterTreatment]]:
    """By id. One query, and one more for each instance at which something is found."""
    blows = _blows(results, newest, _MOST_INSTANCES)
    return {each.id: [_warning(blow, each) for blow in blows[each.id]] for each in results}


def _mark(key: str) -> str:
    return f"against {key}"


def _blows(results: Sequence[Result], newest: Newest, depth: int) -> dict[str, list[_Blow]]:
    """Those that still stand, the gravest first."""
    found: dict[str, list[_Blow]] = {each.id: [] for each in results}
    by_mark: dict[str, list[Result]] = {}
    for result in results:
        for key in own_keys(result):
            by_mark.setdefault(_mark(key), []).append(result)
    if not by_mark or not depth:
        return found
    later = newest(any_of("marks", by_mark), _MOST_LATER * len(results))
    struck = [(by, *pair) for by in later for pair in _struck_by(by, by_mark)]
    above = _blows(list({by.id: by for by, _, _ in struck}.values()), newest, depth - 1)
    for by, result, citation in struck:
        blow = _Blow(
            by, citation, [each for each in above[by.id] if each.citation.treatment in _OF_A_JUDGMENT]
        )
        if not any(_undoes(each, result) for each in blow.against_it):
            found[result.id].append(blow)
    return {name: sorted(blows, key=lambda each: _gravity(each.citation)) for name, blows in found.items()}


def _struck_by(later: Result, by_mark: dict[str, list[Result]]) -> Iterator[tuple[Result, Citation]]:
    """Each decision once, with the gravest that is said of it."""
    against = [each for each in later.citations if each.treatment in _GRAVEST_FIRST]
    for mark in dict.fromkeys(marks_against(later)):
        citations = sorted((each for each in against if _mark(case_key(each.key)) == mark), key=_gravity)
        for result in by_mark.get(mark, []):
            meant = (each for each in citations if means(later, each, result))
            if citation := next(meant, None):
                yield result, citation


def _gravity(citation: Citation) -> int:
    return _GRAVEST_FIRST.index(citation.treatment or "departs")


def _undoes(blow: _Blow, first: Result) -> bool:
    """Whether this blow to a later decision also takes back what that one did to the first."""
    if blow.citation.treatment == "quashes" and not blow.citation.in_part:
        return True
    upheld = (each for each in blow.by.citations if each.treatment == "upholds" and not each.in_part)
    return any(means(blow.by, each, first) for each in upheld)


def _warning(blow: _Blow, result: Result) -> LaterTreatment:
    by, citation = blow.by, blow.citation
    start, end = citation.treated_in or (citation.start, citation.end)
    return LaterTreatment(
        treatment=citation.treatment or "departs",
        by=by.id,
        court=by.court,
        case_number=by.case_number,
        decided=by.decided,
        language=by.language,
        sentence=Passage(by.text[start:end], start, end),
        in_part=citation.in_part,
        by_number_alone=is_by_number_alone(citation, result),
        is_disturbed=bool(blow.against_it),
    )
