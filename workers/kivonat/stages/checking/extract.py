"""What misleads when a verbatim sentence is read out of its context."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple, cast

from kivonat.languages.citations import defined_aliases
from kivonat.languages.cues import VIEWS, Cue
from kivonat.languages.splitting import splitting_of
from kivonat.languages.wording import wording_of
from kivonat.messages import Check, Finding, Role, Work
from kivonat.stages.checking.passage import passage_of

_REACH = 40
_NEXT_RANKED = 6
_NEARLY_AS_GOOD = 0.85
_MOST_SHARED_WORDS = 0.6
_NAMES_A_SPEAKER = Cue.PARTY | Cue.PLEADING | Cue.CLAIM | Cue.AUTHORITY | Cue.THE_COURT | Cue.FACTS
_NAMES_A_SPEAKER |= (
    Cue.FIRST_INSTANCE | Cue.SECOND_INSTANCE | Cue.COUNTY_COURT | Cue.APPEAL_COURT | Cue.TOP_COURT
)


class Flaw(NamedTuple):
    """Both spans count in the decision."""

    type: str
    problem: str
    span: tuple[int, int]
    source: tuple[int, int]
    meaning: str | None = None


def swap_flawed(work: Work) -> list[str]:
    """Swap each flawed sentence for a next-ranked one that is nearly as good, and name the problems."""
    problems = []
    for index in list(work.chosen):
        flaw = next(_flaws(work, index), None)
        if flaw and (better := _replacement(work, index, flaw)) is not None:
            work.chosen = sorted({*work.chosen, better} - {index})
            problems.append(flaw.problem)
    return problems


def check_extract(work: Work, *, may_swap: bool) -> Check:
    """What cannot be swapped out is labelled."""
    check = Check(swapped=swap_flawed(work) if may_swap else [])
    text = work.decision.text
    aliases = list(_unexplained_aliases(work))
    offset = 0  # the extract is its sentences, one a line
    for index in work.chosen:
        part = work.segments[index]
        for flaw in [
            *_flaws(work, index),
            *(each for each in aliases if part.start <= each.span[0] < part.end),
        ]:
            start, end = max(flaw.span[0], part.start), min(flaw.span[1], part.end)
            shift, source = offset - part.start, passage_of(text, *flaw.source)
            check.findings.append(
                Finding(
                    text[start:end], start + shift, end + shift, flaw.type, flaw.problem, source, flaw.meaning
                )
            )
            if flaw.problem == "other_voice" and part.role == "reasoning":
                part.role = cast(Role, flaw.type)
        offset += part.end - part.start + 1
    check.faithful = all(finding.problem != "cut" for finding in check.findings)
    return check


def _flaws(work: Work, index: int) -> Iterator[Flaw]:
    yield from _cuts(work, index)
    part, before = work.segments[index], work.segments[max(0, index - 1)]
    cues = work.cues[bisect_left(work.candidates, index)]
    if cues & Cue.REFERS_BACK and index and index - 1 not in work.chosen:
        opening = work.decision.text[part.start : part.end].split(maxsplit=1)[0]
        yield Flaw("opening", "dangling", (part.start, part.start + len(opening)), (before.start, before.end))
    is_unnamed = part.role in ("party", "lower_court") and not cues & _NAMES_A_SPEAKER
    if is_unnamed or cues & VIEWS:
        retold = "party" if cues & Cue.VIEW_OF_A_PARTY else "lower_court"
        speaker = retold if cues & VIEWS else str(part.role)
        yield Flaw(speaker, "other_voice", (part.start, part.end), (before.start, part.end))


def _cuts(work: Work, index: int) -> Iterator[Flaw]:
    """What the source has across either end of the sentence."""
    text, part = work.decision.text, work.segments[index]
    quantity = splitting_of(work.language).quantity
    for edge in (part.start, part.end):
        spans = []
        if any(map(str.isdigit, text[max(0, edge - 12) : edge + 4])):
            nearby = quantity.finditer(text, max(0, edge - _REACH), edge + _REACH)
            spans += [(str(found.lastgroup), *found.span()) for found in nearby]
        last = bisect_left(work.citations, edge, key=lambda cited: cited.start)
        spans += [(cited.kind, cited.start, cited.end) for cited in work.citations[max(0, last - 1) : last]]
        yield from (
            Flaw(kind, "cut", (start, end), (start, end)) for kind, start, end in spans if start < edge < end
        )
    following = text[part.end : part.end + _REACH].split()[:2]
    if following and following[0].islower() and not wording_of(work.language).negations.isdisjoint(following):
        last_word = text[part.start : part.end].split()[-1]
        yield Flaw("negation", "cut", (part.end - len(last_word), part.end), (part.start, part.end + _REACH))


def _replacement(work: Work, index: int, flaw: Flaw) -> int | None:
    segments = work.segments

    def place(at: int) -> str | None:
        return segments[at].role if segments[at].role in ("disposition", "reasoning") else None

    # A cut sentence says what the source does not, so any sound one is better.
    least = 0 if flaw.problem == "cut" else _NEARLY_AS_GOOD * segments[index].score
    rivals = [
        at
        for at in work.candidates
        if segments[at].score >= least and place(at) == place(index) and at not in work.chosen
    ]
    kept = [set(text.lower().split()) for text in work.texts(at for at in work.chosen if at != index)]
    for at in sorted(rivals, key=lambda at: -segments[at].score)[:_NEXT_RANKED]:
        words = set(work.texts([at])[0].lower().split())
        repeats = any(len(words & other) > _MOST_SHARED_WORDS * min(len(words), len(other)) for other in kept)
        restates = place(at) == "reasoning" and work.cues[bisect_left(work.candidates, at)] & Cue.RULED
        if not repeats and not restates and not any(_flaws(work, at)):
            return at
    return None


def _unexplained_aliases(work: Work) -> Iterator[Flaw]:
    """The first use of each short name that the decision defines outside the extract."""
    text, parts = work.decision.text, [work.segments[index] for index in work.chosen]
    extract = "\n".join(work.texts(work.chosen))
    used = [alias for alias in defined_aliases(text, work.language) if alias.name in extract]
    seen = {alias.name for alias in used if any(part.start < alias.end <= part.end for part in parts)}
    for alias in used:
        is_plain_word = alias.name.islower() and alias.name.split()[0] in alias.meaning
        if alias.name not in seen and alias.meaning not in extract and not is_plain_word:
            seen.add(alias.name)
            whole = re.compile(
                rf"(?<![^\W_]){re.escape(alias.name)}"
                + (r"(?![^\W_])" if len(alias.name) < 5 and alias.name[-1] != "." else "")
            )
            if use := next(filter(None, (whole.search(text, part.start, part.end) for part in parts)), None):
                yield Flaw("alias", "unexplained", use.span(), (alias.start, alias.end), alias.meaning)
