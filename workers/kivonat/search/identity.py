"""Whether a citation means a given decision. Two courts may use one number."""

import re
from collections.abc import Sequence
from datetime import date

from kivonat.languages import language_for
from kivonat.languages.citations import case_key, document_of, find_citations
from kivonat.languages.spelling import supported
from kivonat.languages.treatments import treatments_of
from kivonat.messages import Citation, Result
from kivonat.reading.history import REVIEW, level_of

_LONGEST_NUMBER = 200
_DAYS_TO_ANNOUNCE = 45  # a judgment is cited by the day on which it was made, or else announced
_DATE = re.compile(r"\d{4}(?:-\d\d-\d\d)?")


def own_documents(result: Result) -> list[str]:
    """What others cite it as: its case number, and a high court ruling's number in its series."""
    given = find_citations((result.case_number or "")[:_LONGEST_NUMBER], result.language)
    titles = [each for each in result.citations if each.relation == "own" and each.kind != "case"]
    return list(dict.fromkeys(document_of(each.key) for each in (*given, *titles)))


def own_keys(result: Result) -> list[str]:
    """The same without serials."""
    return list(dict.fromkeys(map(case_key, own_documents(result))))


def of_others(citations: Sequence[Citation], result: Result) -> list[Citation]:
    """Without its own numbers, of which the first release's results mark only a court's case number."""
    own = own_keys(result) if any(each.kind != "case" for each in citations) else []
    return [
        each for each in citations if each.relation != "own" and (each.kind == "case" or each.key not in own)
    ]


def has_number(result: Result, key: str) -> bool:
    """A serial tells two decisions of one case apart, if both numbers have one."""
    case, document = case_key(key), document_of(key)
    return any(
        case_key(own) == case and (own == document or case in (own, document))
        for own in own_documents(result)
    )


def means(citing: Result, citation: Citation, cited: Result) -> bool:
    """The number fits, and neither the court nor a date speaks against it."""
    return (
        citing.id != cited.id
        and has_number(cited, citation.key)
        and _is_same_court(citation.court, cited) is not False
        and not _is_later(cited.decided, citing.decided)
        and not _are_apart(citation.decided, cited.decided)
    )


def is_by_number_alone(citation: Citation, cited: Result) -> bool:
    """Whether another court's case could be meant. Only the top court has registers of its own."""
    if citation.kind != "case" or _is_same_court(citation.court, cited):
        return False
    return level_of(citation.key, language_for(supported(cited.language)).rulings) != REVIEW


def _is_same_court(named: str | None, cited: Result) -> bool | None:
    """None if either name is missing or does not tell."""
    table = treatments_of(cited.language)
    if not table or not named or not cited.court:
        return None
    one, other = table.court_of(named), table.court_of(cited.court)
    if not one or not other:
        return None
    if one[0] != other[0] or one[1] == other[1]:
        return one == other
    # A name may lack its seat, or have the county before it.
    return None if one[1].endswith(other[1]) or other[1].endswith(one[1]) else False


def _known(decided: str | None) -> str:
    """The day, or only the year, or nothing."""
    return found[0] if (found := _DATE.match(decided or "")) else ""


def _is_later(one: str | None, other: str | None) -> bool:
    shared = min(len(_known(one)), len(_known(other)))
    return _known(one)[:shared] > _known(other)[:shared]


def _are_apart(one: str | None, other: str | None) -> bool:
    first, second = _known(one), _known(other)
    try:
        return abs((date.fromisoformat(first) - date.fromisoformat(second)).days) > _DAYS_TO_ANNOUNCE
    except ValueError:
        return bool(first and second) and first[:4] != second[:4]
