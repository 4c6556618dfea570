"""Which decision each number means: this one, one under review, or another court's."""

from bisect import bisect_right

from msgspec.structs import replace

from kivonat.languages import language_for
from kivonat.languages.citations import PRECEDENT_KINDS, case_key
from kivonat.languages.cues import Cue
from kivonat.languages.patterns import Pattern
from kivonat.languages.treatments import Treatments, treatments_of
from kivonat.messages import Citation, Role
from kivonat.reading.history import FIRST, level_of
from kivonat.reading.outline import Outline
from kivonat.reading.particulars import as_iso_date

_NAME_REACH = 130
_TITLE_REACH = 300


def with_relations(
    citations: list[Citation], numbers: list[Citation], outline: Outline, roles: list[Role]
) -> list[Citation]:
    """`numbers` are those in the decision's own case number."""
    decisions = [cited for cited in citations if cited.kind in PRECEDENT_KINDS]
    if not decisions:
        return citations
    titles = [each for each in decisions if _is_the_title(each, outline, roles)]
    own = {case_key(each.key) for each in (*numbers, *titles)}
    rulings = language_for(outline.language).rulings
    is_first = any(each.kind == "case" and level_of(each.key, rulings) == FIRST for each in numbers)
    appealed = {case_key(each.key) for each in decisions if _is_appealed(each, outline, roles, is_first)}
    relations = dict.fromkeys(appealed, "appealed") | dict.fromkeys(own, "own")
    return [
        _identified(replace(cited, relation=relations.get(case_key(cited.key))), outline)
        if cited.kind in PRECEDENT_KINDS
        else cited
        for cited in citations
    ]


def with_known_relations(citations: list[Citation], known: list[Citation]) -> list[Citation]:
    """For a note, which may repeat the number of this decision or of one under review."""
    relations = {case_key(each.key): each.relation for each in known if each.relation}
    return [replace(each, relation=relations.get(case_key(each.key))) for each in citations]


def segment_at(outline: Outline, offset: int) -> int:
    return max(0, bisect_right(outline.segments, offset, key=lambda part: part.start) - 1)


def _is_the_title(cited: Citation, outline: Outline, roles: list[Role]) -> bool:
    """A high court's ruling has a number in its series, beside that of its case."""
    if cited.kind == "case" or cited.start > _TITLE_REACH:
        return False
    index = segment_at(outline, cited.start)
    before = outline.text[outline.segments[index].start : cited.start].rpartition("\n")[2]
    return roles[index] == "header" and len(before.split()) <= 2


def _is_appealed(cited: Citation, outline: Outline, roles: list[Role], is_first_instance: bool) -> bool:
    if cited.kind != "case":
        return False
    index = segment_at(outline, cited.start)
    role, cues = roles[index], outline.cues[index]
    if role in ("header", "disposition"):
        return True
    # The story of the case names a judgment as it tells what that ruled.
    is_told = role in ("facts", "party", "lower_court") and cues & Cue.RULED and not cues & Cue.PRACTICE
    if not is_told or not outline.layout.other_case.match(outline.text, cited.end):
        return False
    # At first instance, that is another suit's judgment, unless it sent this one back.
    table = treatments_of(outline.language)
    return not (is_first_instance and table and not table.sent_back.search(outline.texts[index]))


def _identified(cited: Citation, outline: Outline) -> Citation:
    """With the court and the date that stand before the number."""
    table, rulings = treatments_of(outline.language), language_for(outline.language).rulings
    if not table or cited.kind != "case" or cited.relation == "own":
        return cited
    before = " ".join(outline.text[max(0, cited.start - _NAME_REACH) : cited.start].split())
    dated = table.dated.search(before)
    day = dated and as_iso_date(dated["day"], outline.layout)
    decided = day if dated and day != dated["day"] else None
    return replace(cited, court=_court_at_the_end(before, rulings.court_name, table), decided=decided)


def _court_at_the_end(words: str, court_name: Pattern, table: Treatments) -> str | None:
    names = list(court_name.finditer(words))
    return names[-1][0] if names and table.court_to_number.fullmatch(words, names[-1].end()) else None
