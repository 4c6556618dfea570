"""How a language tells who won, and who is to pay what."""

import re
from dataclasses import dataclass

from kivonat.languages.folders import read_table
from kivonat.languages.splitting import compile_pattern


@dataclass(frozen=True)
class Verdicts:
    """The fields are explained in `hu/verdicts.toml`."""

    clause_break: re.Pattern[str]
    claim: re.Pattern[str]
    appeal: re.Pattern[str]
    well_founded: re.Pattern[str]
    wholly: re.Pattern[str]
    partly: re.Pattern[str]
    goes_on: re.Pattern[str]
    of_a_court: re.Pattern[str]
    other_speaker: re.Pattern[str]
    dissent: re.Pattern[str]
    awards: re.Pattern[str]
    demands: re.Pattern[str]
    former_sum: re.Pattern[str]
    purpose: re.Pattern[str]
    payer: re.Pattern[str]


def read_verdicts(language: str) -> Verdicts:
    table = read_table(language, "verdicts", dict[str, str])
    return Verdicts(**{name: compile_pattern(source) for name, source in table.items()})
