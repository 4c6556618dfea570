"""Kinds of decision that are not a court's judgment in a suit, and so have a layout of their own."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from kivonat.languages.patterns import Pattern, with_letter_spacing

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

    opening: Pattern
    issuer: str | None
    numbers: list[Pattern]
    dates: list[Pattern]
    months: list[str]
    closing: Pattern
    ruling: RulingPlace
    holding: Pattern
    supposed: Pattern
    heading: Pattern
    voice: Pattern | None


def kind_from(table: KindTable) -> Kind:
    return Kind(
        opening=_pattern(table.opening),
        issuer=table.issuer,
        numbers=list(map(_pattern, table.numbers)),
        dates=list(map(_pattern, table.dates)),
        months=table.months,
        closing=_pattern(table.closing),
        ruling=table.ruling,
        holding=_pattern(table.holding),
        supposed=_pattern(table.supposed),
        heading=_pattern(f"(?i:{named_choice(table.headings) or _NEVER})"),
        voice=_pattern(named_choice(table.voices)) if table.voices else None,
    )


def _pattern(source: str) -> Pattern:
    return Pattern(with_letter_spacing(source))


def named_choice(sources: dict[str, str]) -> str:
    """One verbose pattern, whose match's `lastgroup` is the key of the source that matched."""
    return "|".join(f"(?P<{name}>{source}\n)" for name, source in sources.items())
