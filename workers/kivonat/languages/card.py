"""A language's table for the card. The fields are explained in `hu/card.toml`."""

from functools import cache

from msgspec import Struct

from kivonat.languages.folders import has_table, read_table
from kivonat.messages import Area, Purpose


class Words(Struct):
    date: str
    months: list[str]
    keywords: str
    matches: str
    no_text: str
    edited: str
    at_first_instance: str
    areas: dict[Area, str]
    purposes: dict[Purpose, str]
    speakers: dict[str, str]
    notes: dict[str, str]
    warnings: dict[str, str]
    standing: dict[str, dict[str, str]]
    levels: dict[str, str]
    steps: dict[str, str]


class KindSign(Struct):
    """An empty pattern fits anything."""

    kind: str
    court: str = ""
    number: str = ""
    says: str = ""


class Signs(Struct):
    top_court: str
    authority: str
    kinds: list[KindSign]
    levels: dict[str, str]


class Tidying(Struct):
    after_a_hyphen: str
    spaced_words: str
    counted: str
    qualifiers: str
    known_names: str
    short_meaning: str
    meaning_noise: str


class CardTable(Struct):
    words: Words
    signs: Signs
    tidying: Tidying


def with_a_card(language: str) -> str:
    """The language itself if it has the table, else English. A result may come from another installation."""
    return language if has_table(language, "card") else "en"


@cache
def card_table(language: str) -> CardTable:
    return read_table(with_a_card(language), "card", CardTable)
