"""How a language's words are compared when one text paraphrases another."""

import re
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from kivonat.languages.folders import read_table, word_set
from kivonat.languages.splitting import compile_pattern


class _Table(Struct):
    term_letters: int
    shortest_root: int
    words: dict[str, str]
    patterns: dict[str, str]
    same: dict[str, str]
    opposites: dict[str, str]
    synonyms: list[str] = []


@dataclass(frozen=True)
class Wording:
    """The fields are explained in `hu/wording.toml`."""

    term_letters: int
    shortest_root: int
    same: dict[str, str]
    opposites: dict[str, str]
    synonyms: list[frozenset[str]]
    function_words: frozenset[str]
    fillers: frozenset[str]
    generic_names: frozenset[str]
    negations: frozenset[str]
    particles: frozenset[str]
    prefix: re.Pattern[str]
    adjective_ending: re.Pattern[str]
    roughly_after: re.Pattern[str]
    may: re.Pattern[str]
    sets_aside: re.Pattern[str]
    roughly: re.Pattern[str]
    citation_word: re.Pattern[str]
    chatter: re.Pattern[str]
    advice: re.Pattern[str]
    oneself: re.Pattern[str]
    asks: re.Pattern[str]


def read_wording(language: str) -> Wording:
    table = read_table(language, "wording", _Table)
    fields: dict[str, Any] = {name: word_set(value) for name, value in table.words.items()}
    fields |= {name: compile_pattern(value) for name, value in table.patterns.items()}
    synonyms = list(map(word_set, table.synonyms))
    return Wording(table.term_letters, table.shortest_root, table.same, table.opposites, synonyms, **fields)
