"""What the deciding court says of each precedent."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from kivonat.languages.treatments import Treatments
from kivonat.messages import Citation, Treatment
from kivonat.messages.internal import Label
from kivonat.reading.outline import Outline
from kivonat.reading.relations import segment_at
from kivonat.reading.reviews import Said
from kivonat.reading.voices import OWN_VOICES

_SENTENCE_REACH = 3000
_NEGATION_REACH = 120
_REFERS_BACK = 3  # sentences
_LONGEST_LIST = 20
_LIST_REACH = 50  # from the verb to the colon
_GUIDANCE = ("uniformity", "opinion", "report")


class _Group(NamedTuple):
    """Numbers that stand in one list. The offsets count in their sentence."""

    citations: list[Citation]
    start: int
    end: int


@dataclass(frozen=True)
class Reasons:
    outline: Outline
    labels: list[Label]
    table: Treatments

    def words(self, at: int) -> str:
        return self.outline.texts[at][:_SENTENCE_REACH].lower()

    def is_own(self, at: int) -> bool:
        """A uniformity panel speaks among the views that it sets out, and names itself when it does."""
        speaker = self.labels[at].speaker
        if speaker in OWN_VOICES:
            return True
        is_open = speaker not in ("party", "dissent", "header")
        return is_open and bool(self.table.uniformity_panel.search(self.words(at)))


def find_precedents(reasons: Reasons, cited: list[Citation]) -> Iterator[tuple[Citation, Said]]:
    """A citation may come more than once."""
    by_sentence = groupby(cited, lambda each: segment_at(reasons.outline, each.start))
    sentences = {at: list(citations) for at, citations in by_sentence}
    for at, citations in sentences.items():
        words, groups, is_own = reasons.words(at), _groups(reasons, at, citations), reasons.is_own(at)
        # Telling what a precedent held sounds like a party's view, so only a named speaker rules it out.
        is_told = is_own or not reasons.table.another.search(words)
        if is_told and len(groups) == 1 and (said := _said_next(reasons, at, sentences)):
            yield from ((each, said) for each in citations)
        if not is_own:
            continue
        yield from _as_listed(reasons, at, citations)
        for treatment, cue in _cues(reasons, at, words):
            # How a precedent's own case differed is told within it, and still sets it apart.
            objects = [
                each
                for each in groups
                if treatment == "distinguishes" or not _tells(each, cue, reasons.table)
            ]
            for each in _object_of(cue, objects, reasons.table):
                if _can_befall(each, cue, reasons.table):
                    yield each, Said(treatment, at)
        if _relies_on(words, groups, reasons.table):
            yield from ((each, Said("follows", at)) for each in citations)


def _can_befall(cited: Citation, cue: re.Match[str], table: Treatments) -> bool:
    return cue.re is not table.repeals.compiled or cited.kind in _GUIDANCE


def _as_listed(reasons: Reasons, at: int, citations: list[Citation]) -> Iterator[tuple[Citation, Said]]:
    """After "no longer maintains:", each item of a list opens with what is given up."""
    texts, table, opening = reasons.outline.texts, reasons.table, at
    while opening > max(0, at - _LONGEST_LIST) and table.list_item.match(texts[opening]):
        opening -= 1
    opening -= opening == at
    groups = _groups(reasons, at, citations)
    if opening < 0 or not texts[opening].endswith(":") or not reasons.is_own(opening) or not groups:
        return
    words = reasons.words(opening)
    for treatment, cue in _cues(reasons, opening, words):
        if _clause_of(cue, table)[1] == len(words) and len(words) - cue.end() < _LIST_REACH:
            listed = (each for each in groups[0].citations if _can_befall(each, cue, table))
            yield from ((each, Said(treatment, opening)) for each in listed)


def _groups(reasons: Reasons, at: int, citations: list[Citation]) -> list[_Group]:
    words, offset = reasons.words(at), reasons.outline.segments[at].start
    groups: list[_Group] = []
    for cited in citations:
        start, end = cited.start - offset, cited.end - offset
        # A ground that follows a list is no part of it.
        is_listed = groups and reasons.table.joins.fullmatch(words, groups[-1].end, start)
        if is_listed and not reasons.table.as_authority.match(words, end):
            groups[-1].citations.append(cited)
            groups[-1] = groups[-1]._replace(end=end)
        elif start < len(words):
            groups.append(_Group([cited], start, end))
    return groups


def _cues(reasons: Reasons, at: int, words: str) -> Iterator[tuple[Treatment, re.Match[str]]]:
    """The words with which this court itself sets a precedent aside."""
    table = reasons.table
    # Any panel may remark that a decision is no authority. Only these can make it none.
    if reasons.labels[at].role == "disposition" or table.uniformity_panel.search(words):
        for cue in (*table.overrules.finditer(words), *table.repeals.finditer(words)):
            if _is_asserted(cue, table):
                yield "overrules", cue
    contrasts = [cue for cue in table.distinguishes.finditer(words) if not _is_negated(cue, table)]
    yield from (("distinguishes", cue) for cue in contrasts)
    yield from (("departs", cue) for cue in table.abandons.finditer(words) if _is_asserted(cue, table))
    for cue in (*table.disagrees.finditer(words), *(() if contrasts else table.deviates.finditer(words))):
        if _is_asserted(cue, table) and _is_by_this_court(cue, table):
            yield "departs", cue


def _is_negated(cue: re.Match[str], table: Treatments) -> bool:
    return bool(table.negated.search(cue.string, max(0, cue.start() - _NEGATION_REACH), cue.start()))


def _is_asserted(cue: re.Match[str], table: Treatments) -> bool:
    """Not denied, supposed or only claimed, and not said of a party or a lower court."""
    start, end = _clause_of(cue, table)
    is_anothers = table.another.search(cue.string, start, end)
    return not (
        is_anothers or _is_negated(cue, table) or table.not_asserted.search(cue.string, 0, cue.start())
    )


def _is_by_this_court(cue: re.Match[str], table: Treatments) -> bool:
    return bool(table.this_court.search(cue.string, 0, _clause_of(cue, table)[1]))


def _clause_of(cue: re.Match[str], table: Treatments) -> tuple[int, int]:
    words = cue.string
    start = max((each.end() for each in table.clause_break.finditer(words, 0, cue.start())), default=0)
    following = table.clause_break.search(words, cue.end())
    return start, following.start() if following else len(words)


def _object_of(cue: re.Match[str], groups: list[_Group], table: Treatments) -> list[Citation]:
    """The nearest list in the verb's clause, or else before that clause."""
    words, (start, end) = cue.string, _clause_of(cue, table)
    objects = [each for each in groups if not table.as_authority.match(words, each.end)]
    before = [each for each in objects if each.start < cue.start()]
    # What stands in brackets after the verb is the authority for it.
    after = [each for each in objects if cue.start() <= each.start < end and not _is_bracketed(words, each)]
    if before and before[-1].end > start:
        return before[-1].citations
    if after:
        return after[0].citations
    return before[-1].citations if before and not table.another.search(words, 0, start) else []


def _tells(group: _Group, cue: re.Match[str], table: Treatments) -> bool:
    """Whether the verb only reports what was said or done in that precedent."""
    words = cue.string
    if table.past.search(cue[0]) and table.is_the_setting.match(words, group.end):
        return True
    told = table.goes_on_to_tell.search(words, group.end, cue.start())
    return bool(
        told and _clause_of(cue, table)[0] <= told.start() and not table.this_court.search(words, told.end())
    )


def _is_bracketed(words: str, group: _Group) -> bool:
    before = words[: group.start]
    return sum(map(before.count, "([{")) > sum(map(before.count, ")]}"))


def _said_next(reasons: Reasons, at: int, citing: dict[int, list[Citation]]) -> Said | None:
    """A court first tells what a precedent held, and then says what it makes of "that view"."""
    table = reasons.table
    for later in range(at + 1, min(at + 1 + _REFERS_BACK, len(reasons.labels))):
        if later in citing or later in reasons.outline.headings:
            break
        words = reasons.words(later)
        if reasons.is_own(later) and table.refers_back.search(words):
            for treatment, cue in _cues(reasons, later, words):
                # After a party's use of a precedent, "that view" may as well be the party's.
                is_unclear = not reasons.is_own(at) or table.another.search(reasons.words(at))
                if cue.re is not table.repeals.compiled and not (
                    is_unclear and _may_answer_a_party(cue, table)
                ):
                    return Said(treatment, later)
        if table.another.search(words):
            break
    return None


def _may_answer_a_party(cue: re.Match[str], table: Treatments) -> bool:
    """A court disagrees with a party too, but only gives up or departs from what courts have held."""
    return cue.re is table.disagrees.compiled or bool(table.untenable.match(cue[0]))


def _relies_on(words: str, groups: list[_Group], table: Treatments) -> bool:
    is_ground = table.follows.search(words) or all(_is_bracketed(words, each) for each in groups)
    return bool(is_ground) and not table.invoked.search(words)
