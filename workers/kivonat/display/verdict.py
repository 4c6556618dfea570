"""The line that says who won, and what each court did."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kivonat.languages.card import Signs, Words
from kivonat.messages import Brief, Instance

_ON_REVIEW = ("upheld", "modified", "quashed")
_ON_THE_CLAIM = ("granted", "partly_granted", "dismissed", "convicted", "acquitted")
_LADDER = ("first", "appeal", "third")


class Verdict(NamedTuple):
    standing: str | None  # where the claim stands
    is_known: bool
    steps: list[str]  # oldest first

    def __str__(self) -> str:
        return " · ".join(filter(None, [self.standing, " → ".join(self.steps)]))


NO_VERDICT = Verdict(None, False, [])


def has(pattern: str, text: str | None) -> bool:
    return re.search(pattern, text or "", re.VERBOSE) is not None


def kind_of(this: Instance, brief: Brief | None, extract: str, signs: Signs) -> str:
    """What was asked of the court, as a key of `Words.standing`; `guidance` if it had no claim before it."""
    for sign in signs.kinds:
        if has(sign.court, this.court) and has(sign.number, this.case_number) and has(sign.says, extract):
            return sign.kind
    if has(signs.authority, this.court):
        return "request"
    return "charge" if brief and brief.area == "criminal" else "claim"


def verdict_of(this: Instance, brief: Brief | None, kind: str, signs: Signs, words: Words) -> Verdict:
    history, merits = (brief.history, brief.merits) if brief else ([], None)
    # An authority often acts of its own motion.
    may_lack_a_claim = kind == "guidance" or has(signs.authority, this.court)
    if not merits and (may_lack_a_claim or (this.outcome == "other" and not history)):
        return NO_VERDICT
    courts = [*history, this]
    levels = _levels(courts, signs)
    steps = _steps(courts, levels, kind, signs, words) if history or this.outcome else []
    if not brief:
        return Verdict(None, False, steps)
    wording = words.standing["claim"] | words.standing.get(kind, {})
    if merits and not history and levels[0] in ("first", None):
        # The only court's step would say the same again.
        where = [words.at_first_instance] if levels[0] else []
        if this.outcome == merits:
            return Verdict(wording[merits], True, where)
        if (this.outcome, merits) == ("inadmissible", "dismissed") and (levels[0] or kind != "claim"):
            return Verdict(wording["inadmissible"], True, where)
    return Verdict(wording[merits or "unknown"], bool(merits), steps)


def _levels(courts: Sequence[Instance], signs: Signs) -> list[str | None]:
    """By the case number, else by what the court did and its place in the history. None if nothing tells."""
    levels: list[str | None] = []
    for at, each in enumerate(courts):
        level = next((name for name, sign in signs.levels.items() if has(sign, each.case_number)), None)
        if level:
            levels.append(level)
        elif has(signs.top_court, each.court):
            levels.append("review" if at or each.outcome in _ON_REVIEW else None)
        elif at == 0:
            levels.append("first" if len(courts) > 1 and each.outcome in _ON_THE_CLAIM else None)
        else:
            levels.append("appeal" if levels[-1] == "first" else None)
    return levels


def _steps(
    courts: Sequence[Instance], levels: Sequence[str | None], kind: str, signs: Signs, words: Words
) -> list[str]:
    steps, climbed = [], 0
    for at, (each, level) in enumerate(zip(courts, levels, strict=True)):
        if level in _LADDER and len(courts) > 1 and None not in levels[:at]:
            # Without the missing step, "upheld" would seem to uphold the step before it.
            missing = _LADDER[climbed : _LADDER.index(level)]
            steps += [f"{words.levels[name]}: {words.steps['unknown']}" for name in missing]
            climbed = _LADDER.index(level) + 1
        outcome = each.outcome or "unknown"
        keys = (f"{kind}.{level}.{outcome}", f"{level}.{outcome}", outcome)
        deed = next(words.steps[key] for key in keys if key in words.steps)
        steps.append(f"{_name(each, level, at == len(courts) - 1, signs, words)}: {deed}")
    return steps


def _name(court: Instance, level: str | None, is_last: bool, signs: Signs, words: Words) -> str:
    if top := re.search(signs.top_court, court.court or "", re.VERBOSE):
        return top[0].title()
    if level:
        return words.levels[level]
    return court.court or words.levels["this" if is_last else "earlier"]
