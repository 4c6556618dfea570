"""How a language's courts speak of other decisions, and which names are one court's."""

import re
from dataclasses import dataclass
from functools import cache

from msgspec import Struct

from kivonat.languages.entity import fold
from kivonat.languages.folders import has_table, read_table
from kivonat.languages.rulings import spelled_out


class _Table(Struct):
    terms: dict[str, str]
    patterns: dict[str, str]
    tiers: dict[str, str]
    seats: dict[str, str]


@dataclass(frozen=True)
class Treatments:
    """The fields are explained in `hu/treatments.toml`."""

    tiers: dict[str, re.Pattern[str]]
    seats: dict[str, str]
    before_a_name: re.Pattern[str]
    court_to_number: re.Pattern[str]
    dated: re.Pattern[str]
    is_a_decision: re.Pattern[str]
    sent_back: re.Pattern[str]
    first_judgment: re.Pattern[str]
    challenged: re.Pattern[str]
    in_part: re.Pattern[str]
    unconstitutional: re.Pattern[str]
    hint: re.Pattern[str]
    overrules: re.Pattern[str]
    repeals: re.Pattern[str]
    abandons: re.Pattern[str]
    untenable: re.Pattern[str]
    disagrees: re.Pattern[str]
    deviates: re.Pattern[str]
    distinguishes: re.Pattern[str]
    follows: re.Pattern[str]
    this_court: re.Pattern[str]
    uniformity_panel: re.Pattern[str]
    another: re.Pattern[str]
    invoked: re.Pattern[str]
    not_asserted: re.Pattern[str]
    negated: re.Pattern[str]
    refers_back: re.Pattern[str]
    as_authority: re.Pattern[str]
    goes_on_to_tell: re.Pattern[str]
    is_the_setting: re.Pattern[str]
    past: re.Pattern[str]
    list_item: re.Pattern[str]
    joins: re.Pattern[str]
    clause_break: re.Pattern[str]

    def court_of(self, name: str) -> tuple[str, str] | None:
        """The tier and the seat, which outlast a change of name. None if the name does not tell them."""
        plain = self.before_a_name.sub("", " ".join(fold(name).split()))
        for tier, pattern in self.tiers.items():
            if found := pattern.search(plain):
                place = "".join(filter(str.isalpha, plain[: found.start()]))
                return tier, self.seats.get(place, place)
        return None


@cache
def treatments_of(language: str) -> Treatments | None:
    """None if the language has no such table. A result may come from another installation."""
    if not has_table(language, "treatments"):
        return None
    table = read_table(language, "treatments", _Table)

    def compiled(sources: dict[str, str]) -> dict[str, re.Pattern[str]]:
        return {
            name: re.compile(spelled_out(each, table.terms), re.VERBOSE) for name, each in sources.items()
        }

    return Treatments(compiled(table.tiers), table.seats, **compiled(table.patterns))
