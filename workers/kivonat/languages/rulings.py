"""How a language's courts word what they decide."""

import re
from dataclasses import dataclass

from msgspec import Struct

from kivonat.languages.folders import read_table
from kivonat.languages.splitting import compile_pattern
from kivonat.messages import Outcome


class _OutcomeRule(Struct):
    needs: list[str]
    outcome: Outcome | None = None


class _Table(Struct):
    patterns: dict[str, str]
    outcomes: list[_OutcomeRule]


@dataclass(frozen=True)
class Rulings:
    """The fields are explained in `hu/rulings.toml`."""

    outcomes: list[tuple[Outcome | None, list[re.Pattern[str]]]]
    side_issue: re.Pattern[str]


def read_rulings(language: str) -> Rulings:
    table = read_table(language, "rulings", _Table)
    return Rulings(
        outcomes=[(rule.outcome, list(map(re.compile, rule.needs))) for rule in table.outcomes],
        **{name: compile_pattern(source) for name, source in table.patterns.items()},
    )
