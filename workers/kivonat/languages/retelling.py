"""How a summary retells a case in everyday words: who the parties are, and how they fared."""

import re
from dataclasses import dataclass, fields
from typing import Literal

from msgspec import Struct

from kivonat.languages.folders import has_table, read_table
from kivonat.languages.rulings import spelled_out
from kivonat.messages import Area

# A petitioner and a prosecutor are claimants. An accused, and an authority that is sued, are defendants.
Side = Literal["claimant", "defendant"]
_NEVER = "(?!)"


class _Sign(Struct, forbid_unknown_fields=True):
    side: Side
    weight: int
    where: Literal["name", "opening", "summary", "decision"]
    pattern: str
    areas: list[Area] = []
    unless: str = _NEVER


class _Table(Struct):
    terms: dict[str, str] = {}
    patterns: dict[str, str] = {}
    says: dict[str, str] = {}
    signs: list[_Sign] = []
    opposites: list[tuple[str, str]] = []


@dataclass(frozen=True)
class Sign:
    side: Side
    weight: int
    where: str
    pattern: re.Pattern[str]
    areas: list[Area]
    unless: re.Pattern[str]


@dataclass(frozen=True)
class Patterns:
    negation: re.Pattern[str]
    unreal: re.Pattern[str]
    own_speaker: re.Pattern[str]
    judgment: re.Pattern[str]
    final_judgment: re.Pattern[str]
    first_judgment: re.Pattern[str]
    challenged_act: re.Pattern[str]
    remedy: re.Pattern[str]
    petition: re.Pattern[str]
    side_issue: re.Pattern[str]
    in_part: re.Pattern[str]
    limited: re.Pattern[str]
    this_round: re.Pattern[str]
    earlier_round: re.Pattern[str]
    frame: re.Pattern[str]
    subject: re.Pattern[str]
    no_name: re.Pattern[str]
    name_ending: re.Pattern[str]
    first_instance: re.Pattern[str]
    second_instance: re.Pattern[str]
    kind_of_court: re.Pattern[str]
    claim: re.Pattern[str]
    review: re.Pattern[str]
    court_told: re.Pattern[str]
    hardly: re.Pattern[str]
    suit: re.Pattern[str]
    mostly: re.Pattern[str]
    narrowed: re.Pattern[str]
    counterclaim: re.Pattern[str]
    several_claimants: re.Pattern[str]
    several_defendants: re.Pattern[str]
    one_of_them: re.Pattern[str]
    whole_judgment: re.Pattern[str]
    against: re.Pattern[str]
    basis: re.Pattern[str]
    ones_claim: re.Pattern[str]
    transitive: re.Pattern[str]
    contest: re.Pattern[str]
    prize: re.Pattern[str]
    aside: re.Pattern[str]
    several_accused: re.Pattern[str]
    suspension_ends: re.Pattern[str]
    costs: re.Pattern[str]
    claimant_pays: re.Pattern[str]
    defendant_pays: re.Pattern[str]
    claimant_appealed: re.Pattern[str]
    defendant_appealed: re.Pattern[str]
    suspended: re.Pattern[str]
    prison: re.Pattern[str]
    petition_examined: re.Pattern[str]
    one_head: re.Pattern[str]
    only_against: re.Pattern[str]


@dataclass(frozen=True)
class Retelling:
    """The fields are explained in `hu/retelling.toml`."""

    patterns: Patterns
    says: dict[str, re.Pattern[str]]
    signs: list[Sign]
    opposites: list[tuple[str, str]]


def read_retelling(language: str) -> Retelling:
    table = read_table(language, "retelling", _Table) if has_table(language, "retelling") else _Table()

    def pattern(source: str) -> re.Pattern[str]:
        return re.compile(spelled_out(source, table.terms), re.VERBOSE | re.IGNORECASE)

    return Retelling(
        Patterns(*(pattern(table.patterns.get(each.name, _NEVER)) for each in fields(Patterns))),
        {name: pattern(source) for name, source in table.says.items()},
        [
            Sign(each.side, each.weight, each.where, pattern(each.pattern), each.areas, pattern(each.unless))
            for each in table.signs
        ],
        table.opposites,
    )
