"""How a language's courts word what they decide, and how they retell earlier decisions."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

from msgspec import Struct

from kivonat.languages.folders import read_table
from kivonat.languages.patterns import Pattern
from kivonat.messages import Area


class Act(IntEnum):
    """What one verb of a ruling does. A ruling's acts are the bits of one integer."""

    # To a judgment under review
    UPHOLDS = 1 << 0
    UPHOLDS_MAIN = 1 << 1  # as to the claim itself, whatever becomes of the costs
    RESTORES = 1 << 2  # upholds the first instance, which undoes the second if that is set aside
    CHANGES = 1 << 3
    SETS_ASIDE = 1 << 4
    REMANDS = 1 << 5
    REOPENS = 1 << 6
    # To the claim
    GRANTS = 1 << 7
    DECLARES = 1 << 8  # reasons are worded so too, so it yields to a dismissal
    DISMISSES = 1 << 9
    DISMISSES_PART = 1 << 10
    DISMISSES_REST = 1 << 11
    DISMISSES_REQUEST = 1 << 12  # the claim itself only if nothing else is decided
    LOWERS = 1 << 13
    RAISES = 1 << 14
    REFUSES = 1 << 15  # without looking at the merits
    ENDS = 1 << 16
    # To the charge
    CONVICTS = 1 << 17
    ACQUITS = 1 << 18
    # Beside them
    COSTS = 1 << 19
    DETAIL = 1 << 20  # interest, a time limit, or the counterclaim
    DISMISSES_ASIDE = 1 << 21
    MANAGES = 1 << 22
    # How far it goes
    WHOLLY = 1 << 23
    IN_PART = 1 << 24
    SEVERAL = 1 << 25  # more than one thing is awarded, or charged
    INTERIM = 1 << 26
    SPARES = 1 << 27  # a part was not appealed, and stands
    ONE_PART = 1 << 28  # a named party or head of claim, perhaps of several
    ONE_ACCUSED = 1 << 29  # the review is confined to this person


Acts = int
NO_ACT: Acts = 0


def has_all(acts: Acts, wanted: Acts) -> bool:
    return acts & wanted == wanted


class _ActRule(Struct, forbid_unknown_fields=True):
    verb: str
    does: str
    when: list[str] = []
    on_review: bool | None = None


class _Table(Struct):
    terms: dict[str, str]
    verbs: dict[str, list[str]]
    acts: list[_ActRule]
    patterns: dict[str, str]
    levels: dict[str, dict[str, str]]
    areas: dict[Area, dict[str, str]]


@dataclass(frozen=True)
class ActRule:
    does: Acts
    when: list[Pattern]
    on_review: bool | None


@dataclass(frozen=True)
class Signs:
    """What shows a court's level, or an area of law."""

    register: Pattern
    words: Pattern


@dataclass(frozen=True)
class Rulings:
    """The fields are explained in `hu/rulings.toml`."""

    verb: Pattern
    acts: dict[str, list[ActRule]]  # by verb
    levels: dict[int, Signs]
    areas: dict[Area, Signs]
    past: Pattern
    of_a_judgment: Pattern
    interim: Pattern
    partly_won: Pattern
    court_acts: Pattern
    court_name: Pattern
    not_a_telling: Pattern
    gives_reasons: Pattern
    other_suit: Pattern
    new_round: Pattern
    final: Pattern
    reviews: Pattern
    skips_appeal: Pattern
    claimant_appeals: Pattern
    defendant_appeals: Pattern
    against_authority: Pattern
    counterclaim: Pattern
    numbers_a_decision: Pattern
    negated: Pattern
    interlocutory: Pattern
    of_an_order: Pattern
    quotation: Pattern
    several_counts: Pattern
    several_accused: Pattern
    by_judgment: Pattern
    epithet: Pattern
    sum: Pattern
    asks_to_pay: Pattern
    claim_changes: Pattern
    both_dismissed: Pattern
    then_on_appeal: Pattern
    party_costs: Pattern
    claimant_pays: Pattern
    defendant_pays: Pattern
    costs_shared: Pattern
    no_loser: Pattern
    partly_founded: Pattern
    fell_short: Pattern
    local_court: Pattern
    county_court: Pattern
    was_upheld: Pattern
    dismissing_part: Pattern
    petition: Pattern
    uniformity: Pattern
    no_case: Pattern
    strasbourg: Pattern
    article: Pattern
    violation: Pattern
    no_violation: Pattern
    not_a_finding: Pattern


def spelled_out(source: str, terms: dict[str, str]) -> str:
    """A verbose pattern with each `%name%` replaced by that term."""
    return re.sub(r"%(\w+)%", lambda term: f"(?:{spelled_out(terms[term[1]], terms)}\n)", source)


def _any_verb(verbs: dict[str, list[str]]) -> str:
    """A match's `lastgroup` is the verb's name and a number."""
    branches = ((name, branch) for name, branches in verbs.items() for branch in branches)
    return "|".join(f"{branch}(?P<{name}_{number}>)" for number, (name, branch) in enumerate(branches))


def read_rulings(language: str) -> Rulings:
    table = read_table(language, "rulings", _Table)

    @cache  # rules share patterns
    def pattern(source: str) -> Pattern:
        return Pattern(spelled_out(source, table.terms))

    def signs(sources: dict[str, str]) -> Signs:
        return Signs(pattern(sources["register"]), pattern(sources["words"]))

    acts: dict[str, list[ActRule]] = {verb: [] for verb in table.verbs}
    for rule in table.acts:
        does = sum(Act[name.upper()] for name in rule.does.split())
        acts[rule.verb].append(ActRule(does, list(map(pattern, rule.when)), rule.on_review))
    return Rulings(
        verb=pattern(_any_verb(table.verbs)),
        acts=acts,
        levels={int(level): signs(sources) for level, sources in table.levels.items()},
        areas={area: signs(sources) for area, sources in table.areas.items()},
        **{name: pattern(source) for name, source in table.patterns.items()},
    )
