"""How a language words a claim: whose it is, what turns it, and what its opposite would be."""

import re
from functools import cache

from msgspec import Struct

from kivonat.languages.folders import has_table, read_table
from kivonat.languages.splitting import compile_pattern

_NEVER = "(?!)"


class ClaimWords(Struct, frozen=True):
    """The fields are explained in `hu/claims.toml`."""

    reversals: list[tuple[str, str]] = []
    denied: list[tuple[str, str]] = []
    kind_of_court: str = _NEVER
    any_court: str = _NEVER
    pleads: str = _NEVER
    attributes: str = _NEVER
    clause_break: str = r"[,;:]\s"
    in_all: str = _NEVER
    party: str = _NEVER
    marks: dict[str, str] = {}


@cache
def claim_words(language: str) -> ClaimWords:
    """The table is optional."""
    return read_table(language, "claims", ClaimWords) if has_table(language, "claims") else ClaimWords()


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    return compile_pattern(pattern)
