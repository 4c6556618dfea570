"""The court, case number and date, as the text gives them. What it does not show stays None."""

import re
from datetime import date, timedelta
from itertools import islice

from msgspec.structs import replace

from kivonat.languages.citations import find_citations
from kivonat.languages.layout import Bench, Layout
from kivonat.messages import PARTICULARS, Citation, Decision, Role
from kivonat.messages.internal import Particulars, Source
from kivonat.reading.outline import OPENING_CHARACTERS, Outline
from kivonat.reading.own_header import BLANK, first_own_court, own_header
from kivonat.reading.zones import Zones

_RULING_REACH = 4000
_LONGEST_CASE = 15  # years under one number
_YEAR_OF_A_CASE = re.compile(r"/\s?((?:19|20)\d\d)(?!\d)")
_YEAR_FIRST = re.compile(r"(?P<year>\d{4})[./\s-]+(?P<month>\w{1,10})[./\s-]+(?P<day>\d\d?)\.?")
_ROMAN_MONTHS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
_LETTER_SPACED = re.compile(r"(?<=\b\w) (?=\w\b)")


def as_given(decision: Decision) -> Particulars:
    return Particulars(decision.court, decision.case_number, decision.decided, decision.headnote)


def read_particulars(
    source: Source, outline: Outline, zones: Zones, bench: Bench, roles: list[Role]
) -> tuple[Particulars, list[Citation]]:
    """With the citations, which need the date to be resolved, and which hold the case number."""
    given = replace(source.decision, decided=as_iso_date(source.decision.decided, outline.layout))
    header = own_header(header_of(outline, zones), outline.layout, bench)
    dates = [] if given.decided else find_dates(outline, zones)
    decided = given.decided or next(iter(dates), None)
    citations = find_citations(source.text, source.language, decided)
    case_number = given.case_number or find_case_number(outline, header, citations)
    if dates:
        possible = next((day for day in dates if _is_possible(day, case_number, outline)), None)
        if possible != decided:
            decided, citations = possible, find_citations(source.text, source.language, possible)
    values: dict[str, str | None] = {
        "court": given.court or find_court(outline, zones, header),
        "case_number": case_number,
        "decided": decided,
        "headnote": given.headnote or _printed_headnote(source, outline, roles),
    }
    inferred = [name for name in PARTICULARS if values[name] and not getattr(given, name)]
    return Particulars(**values, inferred=inferred), citations


def _printed_headnote(source: Source, outline: Outline, roles: list[Role]) -> str | None:
    indexes = [i for i, role in enumerate(roles) if role == "headnote" and i not in outline.headings]
    parts = (
        source.decision.text[each.start : each.end] for each in map(source.segments.__getitem__, indexes)
    )
    return " ".join(" ".join(parts).split()) or None


def header_of(outline: Outline, zones: Zones) -> str:
    return outline.text[: outline.segments[zones.ruling - 1].end] if zones.ruling else ""


def find_bench(outline: Outline, zones: Zones) -> Bench:
    if outline.kind:
        return next(bench for kind, bench in outline.layout.kinds if kind is outline.kind)
    frame = (
        outline.texts[: min(zones.grounds, zones.ruling + 2)]
        + outline.texts[zones.closing : zones.dissent][-1:]
    )
    text = " ".join(frame)[:_RULING_REACH]
    return next(bench for bench in outline.layout.benches if bench.header.search(text))


def find_court(outline: Outline, zones: Zones, header: str) -> str | None:
    if outline.kind and outline.kind.issuer:
        return outline.kind.issuer
    for text in (header, *outline.texts[zones.closing :][-1:]):
        if found := first_own_court(text, outline.layout):
            name = " ".join(_LETTER_SPACED.sub("", found[0]).split())
            noise = outline.layout.court_noise.match(name)
            name = name[noise.end() :] if noise else name
            return name.title() if name.isupper() or name.islower() else name
    return None


def find_case_number(outline: Outline, header: str, citations: list[Citation]) -> str | None:
    text, layout = outline.text, outline.layout
    for pattern in outline.kind.numbers if outline.kind else []:
        if numbered := pattern.search(text, 0, OPENING_CHARACTERS):
            return " ".join(numbered["number"].split())
    header_end = len(header)
    if registered := layout.register_number.search(header):
        return registered[0]
    note_start = outline.segments[-1].start if layout.source_note.match(outline.texts[-1]) else len(text)
    cases = [
        c for c in citations if c.kind in ("case", "uniformity") and not header_end < c.start < note_start
    ]
    cases = [c for c in cases if header[c.start : c.start + 1] != BLANK]
    labelled = [
        c
        for c in cases
        if layout.case_label.search(
            (header if c.start < header_end else text)[max(0, c.start - 40) : c.start]
        )
    ]
    # A sentence of the header also names the judgments under review, always after its own number.
    own = labelled or [c for c in cases[:1] if not layout.other_case.match(text, c.end)]
    if not own and cases and layout.reviewed_court.match(text, cases[0].end):  # a title above the court's own
        own = [
            c for c in cases[1:2] if text[c.start - 1] == "\n" and not layout.other_case.match(text, c.end)
        ]
    return " ".join(text[own[0].start : own[0].end].split()) if own else None


def find_dates(outline: Outline, zones: Zones) -> list[str]:
    """The day above the signatures, then the one in the header."""
    layout, header = outline.layout, header_of(outline, zones)[:_RULING_REACH]
    closing = outline.texts[zones.closing : zones.dissent][:1]
    found = [*filter(None, (*map(layout.signed_on.match, closing), layout.heard_on.search(header)))]
    if outline.kind and not found:
        searches = (each.search(place) for each in outline.kind.dates for place in (header, *closing))
        found = [*islice(filter(None, searches), 1)]
    months = layout.months + (outline.kind.months if outline.kind else [])
    return [day for each in found if (day := _iso_date(each, months))]


def _is_possible(day: str, case_number: str | None, outline: Outline) -> bool:
    """A mistyped year may lie in the future, before the case got its number, or long after that."""
    tomorrow = date.today() + timedelta(days=1)  # it may be that already where the court sits
    years = _YEAR_OF_A_CASE.findall(case_number or "")  # the last, since IV/1949/2025 has two
    if day > tomorrow.isoformat():
        return False
    if not years or int(years[-1]) > tomorrow.year:
        return True
    # A high court's ruling gets its number when it is published, which may be in the next year.
    return (-1 if outline.kind else 0) <= int(day[:4]) - int(years[-1]) <= _LONGEST_CASE


def as_iso_date(given: str | None, layout: Layout) -> str | None:
    """A publisher's `2025. 10. 01.`, or with a named month; what is not year first is kept as it is."""
    found = _YEAR_FIRST.fullmatch(given.strip()) if given else None
    month = found["month"] if found else ""
    if found and (month.upper() in _ROMAN_MONTHS or month.lower().startswith(tuple(layout.months))):
        return _iso_date(found, layout.months)  # None for the 30th of February
    return (found and _iso_date(found, layout.months)) or given


def _iso_date(found: re.Match[str], months: list[str]) -> str | None:
    name = found["month"].lower()
    if name.upper() in _ROMAN_MONTHS:
        name = str(_ROMAN_MONTHS.index(name.upper()) + 1)
    named = (at % 12 + 1 for at, start in enumerate(months) if name.startswith(start))
    try:
        return date(
            int(found["year"]), int(name) if name.isdecimal() else next(named, 0), int(found["day"])
        ).isoformat()
    except ValueError:
        return None
