"""A role for every segment: from headings where there are any, else from wording and order."""

from functools import partial
from typing import cast

import numpy as np

from kivonat.languages.cues import Cue, Masks, having
from kivonat.languages.layout import Bench
from kivonat.messages import Role
from kivonat.messages.internal import Label
from kivonat.reading.outline import Outline
from kivonat.reading.voices import named_voice
from kivonat.reading.zones import Zones

_ROUTINE = Cue.COSTS | Cue.REMEDY | Cue.PROCEDURE
_SPEECH = Cue.REPORTS | Cue.RULED
_SHORTEST_SENTENCE = 7
_LONGEST_VERDICT = 170
_UNNAMED_OPENING = 2
_LONGEST_ROUTINE_RUN = 14


def label_by_rules(outline: Outline, zones: Zones, bench: Bench) -> list[Label]:
    roles = assign_roles(outline, zones, bench)
    views = _retold_views(outline.masks, bench)
    return [
        Label(role, view if role == "reasoning" else None) for role, view in zip(roles, views, strict=True)
    ]


def assign_roles(outline: Outline, zones: Zones, bench: Bench) -> list[Role]:
    header: list[Role] = ["header"] * zones.ruling
    closing: list[Role] = ["closing"] * (zones.dissent - zones.closing)
    dissent: list[Role] = ["dissent"] * (len(outline.texts) - zones.dissent)
    roles = header + _ruling_roles(outline, zones) + _grounds_roles(outline, zones, bench) + closing + dissent
    # Some reports print the headnote above the ruling or below the signatures.
    for index, name in outline.headings.items():
        if name == "headnote" and index >= zones.closing:
            while index < zones.dissent and not outline.cues[index] & Cue.SIGNATURE:
                roles[index] = "headnote"
                index += 1
    return roles


def _ruling_roles(outline: Outline, zones: Zones) -> list[Role]:
    roles: list[Role] = []
    has_ruled = in_notice = False
    if outline.kind and outline.kind.ruling == "points":  # a point may well be about costs or appeals
        return ["disposition"] * (zones.grounds - zones.ruling)
    for index in range(zones.ruling, zones.grounds):
        cues = outline.cues[index]
        in_notice = has_ruled and (in_notice or bool(cues & Cue.REMEDY))
        is_routine = in_notice or (has_ruled and cues & _ROUTINE and not cues & Cue.REJECTS)
        is_routine = is_routine or (has_ruled and named_voice(outline, index) == "routine")
        roles.append("routine" if is_routine else "disposition")
        has_ruled = has_ruled or index not in outline.headings
    return roles


def _grounds_roles(outline: Outline, zones: Zones, bench: Bench) -> list[Role]:
    start, end = zones.grounds, zones.closing
    reasoning = _reasoning_start(outline, start, end, bench)
    roles: list[Role] = []
    voice: Role = "facts"
    section: Role | None = None
    for index in range(start, end):
        cues = outline.cues[index]
        heading = outline.headings.get(index, "grounds")
        if heading != "grounds":
            voice = section = cast(Role, heading)
        elif index == reasoning or (index > reasoning and section == "party" and _is_own(cues, bench)):
            voice = section = "reasoning"
        elif section == "headnote" and _ends_the_headnote(outline, index, bench):
            voice = section = "routine"
        elif section in (None, "facts") and index < reasoning:
            voice = _next_voice(voice, cues, bench, outline.opens_paragraph(index))
        is_routine = cues & _ROUTINE and voice != "headnote" and _is_formal(cues, index - reasoning, bench)
        roles.append("routine" if is_routine else voice)
    for index in _closing_routine(outline, reasoning, end):
        if roles[index - start] == "reasoning":
            roles[index - start] = "routine"
    for index in range(end - 2, start - 1, -1):
        if outline.headings.get(index) == "grounds" or len(outline.texts[index]) < _SHORTEST_SENTENCE:
            roles[index - start] = roles[index - start + 1]  # a section's number goes with its section
    return roles


def _is_formal(cues: int, into_the_reasons: int, bench: Bench) -> bool:
    """A notice of remedy in the reasons, or a step of procedure where they start."""
    is_notice = cues & Cue.REMEDY and not cues & (Cue.BECAUSE | Cue.CONCLUDES | Cue.STATUTE)
    is_a_step = cues & Cue.PROCEDURE and cues & bench.own and not cues & (Cue.VERDICT | Cue.ARGUES)
    return bool((is_notice and into_the_reasons > 0) or (is_a_step and abs(into_the_reasons) < 3))


def _ends_the_headnote(outline: Outline, index: int, bench: Bench) -> bool:
    """The closing part may follow it without a heading. A headnote states a rule, and names no court."""
    cues = outline.cues[index]
    is_later_paragraph = index - 1 not in outline.headings and outline.opens_paragraph(index)
    is_of_this_case = cues & bench.own & ~Cue.THE_COURT or outline.layout.done_here.search(
        outline.texts[index]
    )
    return bool(is_later_paragraph and cues & _ROUTINE and is_of_this_case)


def _is_own(cues: int, bench: Bench) -> bool:
    return bool(cues & bench.own and cues & (Cue.OWN_VOICE | Cue.OPINION))


def _next_voice(voice: Role, cues: int, bench: Bench, opens_paragraph: bool) -> Role:
    """Reported speech runs on until a sentence names a new speaker, or goes back to telling events."""
    by_lower_court = cues & bench.lower & ~Cue.AUTHORITY and cues & _SPEECH
    if cues & Cue.FACTS:
        return "facts"
    # A lower court's reasons mention the pleadings too.
    can_plead = voice != "lower_court" or cues & Cue.ARGUES or (opens_paragraph and not by_lower_court)
    if cues & Cue.PLEADING and can_plead and not (by_lower_court and cues & Cue.RULED):
        return "party"
    if cues & Cue.PARTY and cues & (Cue.ARGUES | Cue.REPORTS) and not cues & Cue.RULED:
        return "party" if voice == "lower_court" and opens_paragraph and cues & Cue.ARGUES else voice
    if by_lower_court and (
        voice != "party" or (cues & Cue.RULED and not cues & (Cue.ARGUES | Cue.EVALUATES))
    ):
        return "lower_court"
    if cues & bench.lower & Cue.AUTHORITY and cues & _SPEECH and voice == "facts":
        return "lower_court"
    if (
        opens_paragraph
        and cues & Cue.NARRATES
        and not cues & (_SPEECH | Cue.ARGUES | bench.lower | Cue.CONCLUDES)
    ):
        return "facts" if voice == "lower_court" else voice
    return voice


def _reasoning_start(outline: Outline, start: int, end: int, bench: Bench) -> int:
    """The place after which the court's own voice most outweighs the voices that it reports."""
    heading = outline.first_heading("reasoning")
    if heading is not None and start <= heading < end:
        return heading
    if start >= end:
        return end
    has = partial(having, outline.masks[start:end])

    own = has(bench.own) & ~has(Cue.ARGUES)
    evaluates = has(Cue.EVALUATES) & ~has(Cue.ARGUES)
    reported = has(Cue.PLEADING | Cue.ARGUES) | (has(bench.lower) & has(_SPEECH))
    # An appeal court seldom names itself before its reasons; "the court" may be any court.
    evidence = (
        own
        * (
            (0.5 if bench.own & Cue.THE_COURT else 1.2)
            + 1.0 * has(Cue.OWN_VOICE | Cue.OPINION | Cue.QUESTION | Cue.EVALUATES)
        )
        + 0.4 * evaluates
        + 0.25 * has(Cue.STATUTE | Cue.CONCLUDES | Cue.PRACTICE)
        - 1.0 * (reported & ~own & ~evaluates)
        - 0.3 * has(Cue.NARRATES)
    )
    gain = np.cumsum(evidence[::-1])[::-1]
    # What names no speaker still belongs to the speaker before it.
    opens = (own & ~(has(bench.lower) & reported)) | evaluates | has(Cue.VERDICT | Cue.QUESTION)
    gain -= _UNNAMED_OPENING * ~opens
    for offset in np.flatnonzero(has(Cue.VERDICT) & ~has(Cue.ARGUES) & (own | ~has(bench.lower))).tolist():
        if len(outline.texts[start + offset]) < _LONGEST_VERDICT:
            gain[offset] += 8 if outline.opens_paragraph(start + offset) else 5
    return start + int(gain.argmax())


def _closing_routine(outline: Outline, reasoning: int, end: int) -> range:
    """The run of sentences on costs and remedies that ends the grounds."""
    first = end
    for index in range(end - 1, max(reasoning, end - _LONGEST_ROUTINE_RUN - 1), -1):
        cues = outline.cues[index]
        gives_result = cues & Cue.RULED and cues & (Cue.SUMS_UP | Cue.CONCLUDES) and not cues & Cue.COSTS
        if gives_result or cues & (Cue.EVALUATES | Cue.OPINION) or first - index > 2:
            break
        if cues & _ROUTINE:
            first = index
    return range(first, end)


def _retold_views(masks: Masks, bench: Bench) -> list[Role | None]:
    """Before it answers, a court often repeats what a party or a lower court said."""
    has = partial(having, masks)
    judges = bench.own | Cue.EVALUATES | Cue.OWN_VOICE | Cue.VERDICT | Cue.QUESTION | Cue.REBUTS
    retells = has(Cue.RETELLS) & ~has(judges)
    of_a_party = retells & has(Cue.PARTY | Cue.PLEADING)
    of_a_court = retells & has(bench.lower & ~(Cue.THE_COURT | Cue.AUTHORITY)) & ~has(Cue.PARTY)
    return [
        "lower_court" if is_a_courts else "party" if is_a_partys else None
        for is_a_courts, is_a_partys in zip(of_a_court.tolist(), of_a_party.tolist(), strict=True)
    ]
