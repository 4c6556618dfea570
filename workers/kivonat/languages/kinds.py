"""Kinds of decision that are not a court's judgment in a suit, and so have a layout of their own."""

import re
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from kivonat.languages.splitting import compile_pattern

RulingPlace = Literal["first", "last", "points"]

_NEVER = "(?!)"


class KindTable(Struct, forbid_unknown_fields=True):
    opening: str
    own: list[str]
    lower: list[str]
    issuer: str | None = None
    numbers: list[str] = []
    dates: list[str] = []
    months: list[str] = []
    closing: str = _NEVER
    ruling: RulingPlace = "first"
    holding: str = _NEVER
    supposed: str = _NEVER
    headings: dict[str, str] = {}
    voices: dict[str, str] = {}


@dataclass(frozen=True)
class Kind:
    """The fields are explained in `hu/layout.toml`."""

    opening: re.Pattern[str]
    issuer: str | None
    numbers: list[re.Pattern[str]]
    dates: list[re.Pattern[str]]
    months: list[str]
    closing: re.Pattern[str]
    ruling: RulingPlace
    holding: re.Pattern[str]
    supposed: re.Pattern[str]
    heading: re.Pattern[str]
    voice: re.Pattern[str] | None


def kind_from(table: KindTable) -> Kind:
    return Kind(
        opening=compile_pattern(table.opening),
        issuer=table.issuer,
        numbers=list(map(compile_pattern, table.numbers)),
        dates=list(map(compile_pattern, table.dates)),
        months=table.months,
        closing=compile_pattern(table.closing),
        ruling=table.ruling,
        holding=compile_pattern(table.holding),
        supposed=compile_pattern(table.supposed),
        heading=compile_pattern(f"(?i:{named_choice(table.headings) or _NEVER})"),
        voice=compile_pattern(named_choice(table.voices)) if table.voices else None,
    )


def named_choice(sources: dict[str, str]) -> str:
    """One verbose pattern, whose match's `lastgroup` is the key of the source that matched."""
    return "|".join(f"(?P<{name}>{source}\n)" for name, source in sources.items())
