"""How a language's courts word what they decide, and how they retell earlier decisions."""

import re
from collections import defaultdict
from dataclasses import dataclass
from enum import Flag, auto

from msgspec import Struct

from kivonat.languages.folders import read_table
from kivonat.messages import Area


class Act(Flag):
    """What one verb of a ruling does."""

    # To a judgment under review
    UPHOLDS = auto()
    UPHOLDS_MAIN = auto()  # as to the claim itself, whatever becomes of the costs
    RESTORES = auto()  # upholds the first instance, which undoes the second if that is set aside
    CHANGES = auto()
    SETS_ASIDE = auto()
    REMANDS = auto()
    REOPENS = auto()
    # To the claim
    GRANTS = auto()
    DECLARES = auto()  # reasons are worded so too, so it yields to a dismissal
    DISMISSES = auto()
    DISMISSES_PART = auto()
    DISMISSES_REST = auto()
    DISMISSES_REQUEST = auto()  # the claim itself only if nothing else is decided
    LOWERS = auto()
    RAISES = auto()
    REFUSES = auto()  # without looking at the merits
    ENDS = auto()
    # To the charge
    CONVICTS = auto()
    ACQUITS = auto()
    # Beside them
    COSTS = auto()
    DETAIL = auto()  # interest, a time limit, or the counterclaim
    DISMISSES_ASIDE = auto()
    MANAGES = auto()
    # How far it goes
    WHOLLY = auto()
    IN_PART = auto()
    SEVERAL = auto()  # more than one thing is awarded
    INTERIM = auto()


NO_ACT = Act(0)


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
    does: Act
    when: list[re.Pattern[str]]
    on_review: bool | None


@dataclass(frozen=True)
class Signs:
    """What shows a court's level, or an area of law."""

    register: re.Pattern[str]
    words: re.Pattern[str]


@dataclass(frozen=True)
class Rulings:
    """The fields are explained in `hu/rulings.toml`."""

    verb: re.Pattern[str]
    acts: dict[str, list[ActRule]]  # by verb
    levels: dict[int, Signs]
    areas: dict[Area, Signs]
    past: re.Pattern[str]
    of_a_judgment: re.Pattern[str]
    interim: re.Pattern[str]
    partly_won: re.Pattern[str]
    court_acts: re.Pattern[str]
    court_name: re.Pattern[str]
    not_a_telling: re.Pattern[str]
    gives_reasons: re.Pattern[str]
    other_suit: re.Pattern[str]
    new_round: re.Pattern[str]
    final: re.Pattern[str]
    reviews: re.Pattern[str]
    skips_appeal: re.Pattern[str]
    claimant_appeals: re.Pattern[str]
    defendant_appeals: re.Pattern[str]
    against_authority: re.Pattern[str]
    counterclaim: re.Pattern[str]
    numbers_a_decision: re.Pattern[str]
    negated: re.Pattern[str]
    interlocutory: re.Pattern[str]
    by_judgment: re.Pattern[str]
    epithet: re.Pattern[str]
    sum: re.Pattern[str]
    asks_to_pay: re.Pattern[str]
    claim_changes: re.Pattern[str]
    both_dismissed: re.Pattern[str]
    then_on_appeal: re.Pattern[str]
    petition: re.Pattern[str]
    uniformity: re.Pattern[str]
    no_case: re.Pattern[str]
    strasbourg: re.Pattern[str]
    article: re.Pattern[str]
    violation: re.Pattern[str]
    no_violation: re.Pattern[str]
    not_a_finding: re.Pattern[str]


def spelled_out(source: str, terms: dict[str, str]) -> str:
    """A verbose pattern with each `%name%` replaced by that term."""
    return re.sub(r"%(\w+)%", lambda term: f"(?:{spelled_out(terms[term[1]], terms)}\n)", source)


def _any_verb(verbs: dict[str, list[str]]) -> str:
    """Branches share their first letter and are named at their end, so that a search tries few of them."""
    by_letter = defaultdict(list)
    branches = ((name, branch) for name, branches in verbs.items() for branch in branches)
    for number, (name, branch) in enumerate(branches):
        letter = branch[0] if branch[:2].isalpha() else ""
        by_letter[letter].append(f"{branch.removeprefix(letter)}(?P<{name}_{number}>)")
    return "|".join(f"{letter}(?:{'|'.join(rests)})" for letter, rests in by_letter.items())


def read_rulings(language: str) -> Rulings:
    table = read_table(language, "rulings", _Table)

    def pattern(source: str) -> re.Pattern[str]:
        return re.compile(spelled_out(source, table.terms), re.VERBOSE)

    def signs(sources: dict[str, str]) -> Signs:
        return Signs(pattern(sources["register"]), pattern(sources["words"]))

    acts: dict[str, list[ActRule]] = {verb: [] for verb in table.verbs}
    for rule in table.acts:
        does = Act(sum(Act[name.upper()].value for name in rule.does.split()))
        acts[rule.verb].append(ActRule(does, list(map(pattern, rule.when)), rule.on_review))
    return Rulings(
        verb=pattern(_any_verb(table.verbs)),
        acts=acts,
        levels={int(level): signs(sources) for level, sources in table.levels.items()},
        areas={area: signs(sources) for area, sources in table.areas.items()},
        **{name: pattern(source) for name, source in table.patterns.items()},
    )
