"""How a language's courts speak of other decisions, and which names are one court's."""

from dataclasses import dataclass
from functools import cache

from msgspec import Struct

from kivonat.languages.entity import fold
from kivonat.languages.folders import has_table, read_table
from kivonat.languages.patterns import Pattern
from kivonat.languages.rulings import spelled_out


class _Table(Struct):
    terms: dict[str, str]
    patterns: dict[str, str]
    tiers: dict[str, str]
    seats: dict[str, str]


@dataclass(frozen=True)
class Treatments:
    """The fields are explained in `hu/treatments.toml`."""

    tiers: dict[str, Pattern]
    seats: dict[str, str]
    before_a_name: Pattern
    court_to_number: Pattern
    dated: Pattern
    is_a_decision: Pattern
    sent_back: Pattern
    first_judgment: Pattern
    challenged: Pattern
    in_part: Pattern
    unconstitutional: Pattern
    overrules: Pattern
    repeals: Pattern
    abandons: Pattern
    untenable: Pattern
    disagrees: Pattern
    deviates: Pattern
    distinguishes: Pattern
    follows: Pattern
    this_court: Pattern
    uniformity_panel: Pattern
    another: Pattern
    invoked: Pattern
    not_asserted: Pattern
    negated: Pattern
    refers_back: Pattern
    as_authority: Pattern
    goes_on_to_tell: Pattern
    is_the_setting: Pattern
    past: Pattern
    list_item: Pattern
    joins: Pattern
    clause_break: Pattern

    def court_of(self, name: str) -> tuple[str, str] | None:
        """The tier and the seat, which outlast a change of name. None if the name does not tell them."""
        plain = self.before_a_name.compiled.sub("", " ".join(fold(name).split()))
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

    def compiled(sources: dict[str, str]) -> dict[str, Pattern]:
        return {name: Pattern(spelled_out(each, table.terms)) for name, each in sources.items()}

    return Treatments(compiled(table.tiers), table.seats, **compiled(table.patterns))
