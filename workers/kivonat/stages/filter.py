"""Stage 2: read the decision's structure, and set aside what never belongs in an extract."""

from kivonat.languages.citations import find_citations
from kivonat.languages.cues import Cue
from kivonat.messages import PARTICULARS, Role, Work
from kivonat.stages.setup import Setup
from kivonat.stages.structure import particulars
from kivonat.stages.structure.history import mark_relations
from kivonat.stages.structure.outline import Outline, outline_of
from kivonat.stages.structure.roles import assign_roles, views_in_the_reasons
from kivonat.stages.structure.zones import find_zones

_USABLE_ROLES = {"disposition", "facts", "party", "lower_court", "reasoning"}
_UNNUMBERED_ROLES = {"header", "closing"}
_FEWEST_WORDS = 3
_LONGEST_HEADING = 120


def filter_segments(work: Work, setup: Setup) -> None:
    if not work.segments:
        return
    decision = work.decision
    outline = outline_of(work)
    zones = find_zones(outline)
    bench = particulars.find_bench(outline, zones)
    roles = assign_roles(outline, zones, bench)
    for index, (segment, role) in enumerate(zip(work.segments, roles, strict=True)):
        segment.role = role
        if role in _UNNUMBERED_ROLES or index in outline.headings:
            segment.paragraph = None

    missing = [name for name in PARTICULARS if not getattr(decision, name)]
    decision.court = decision.court or particulars.find_court(outline, zones)
    decision.decided = particulars.as_iso_date(decision.decided, outline.layout) or particulars.find_date(
        outline, zones
    )
    work.citations = find_citations(decision.text, work.language, decision.decided)
    decision.case_number = decision.case_number or particulars.find_case_number(
        outline, zones, work.citations
    )
    mark_relations(work, outline)
    decision.headnote = decision.headnote or _printed_headnote(outline, roles)
    work.inferred = [name for name in missing if getattr(decision, name)]
    work.outcome = particulars.find_outcome(outline, roles, bench)

    if setup.filter == "on":
        work.candidates = _usable(outline, roles)
    else:
        work.candidates = [index for index, role in enumerate(roles) if role != "headnote"]
    work.cues = (outline.masks | views_in_the_reasons(outline.masks, roles, bench))[work.candidates].tolist()


def _usable(outline: Outline, roles: list[Role]) -> list[int]:
    usable = [i for i, role in enumerate(roles) if role in _USABLE_ROLES and i not in outline.headings]
    # Nothing else says what the first order does, so it stays even with a page number in it.
    order = next((index for index in usable if roles[index] == "disposition"), None)
    sentences = [index for index in usable if _is_sentence(outline, index)]
    return [index for index in sentences if index == order or not _has_furniture(outline, index)] or [
        index for index in usable if any(map(str.isalpha, outline.texts[index]))
    ]


def _is_sentence(outline: Outline, index: int) -> bool:
    """False for fragments, unknown headings, and page furniture alone."""
    text = outline.texts[index]
    if len(text) < _LONGEST_HEADING:
        words = sum(word[:2].isalpha() for word in text.split())
        has_stop = text.rstrip(')]}”"’')[-1:] in ".!?" or outline.cues[index] & Cue.ORDERS
        if words < _FEWEST_WORDS or not has_stop or (text[0] in "([{" and text.rstrip(".")[-1] in ")]}"):
            return False
    return True


def _has_furniture(outline: Outline, index: int) -> bool:
    text, furniture = outline.texts[index], outline.splitting.furniture
    return "\n" in text and any(
        len(line) < 60 and furniture.fullmatch(line.strip()) for line in text.split("\n")[1:-1]
    )


def _printed_headnote(outline: Outline, roles: list[Role]) -> str | None:
    indexes = [i for i, role in enumerate(roles) if role == "headnote" and i not in outline.headings]
    return " ".join(" ".join(outline.texts[index] for index in indexes).split()) or None
