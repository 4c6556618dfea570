"""How a language turns a claim into its opposite."""

from functools import cache

from msgspec import Struct

from kivonat.languages.folders import FOLDERS, read_table


class ClaimWords(Struct, frozen=True):
    """The fields are explained in `hu/claims.toml`."""

    reversals: list[tuple[str, str]] = []
    denied: list[tuple[str, str]] = []


@cache
def claim_words(language: str) -> ClaimWords:
    """The table is optional."""
    exists = (FOLDERS[language] / "claims.toml").exists()
    return read_table(language, "claims", ClaimWords) if exists else ClaimWords()
