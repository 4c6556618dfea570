"""A language's rules for where sentences end."""

import re
from dataclasses import dataclass

from msgspec import Struct

from kivonat.languages.folders import read_table, word_set
from kivonat.languages.patterns import with_letter_spacing

_NEVER = re.compile("(?!)")


class _Table(Struct):
    landmarks: list[str]
    words: dict[str, str]
    patterns: dict[str, str]


@dataclass(frozen=True, eq=False)  # hashed by identity, as a quick key for caches of words
class Splitting:
    """The fields are explained in `hu/splitting.toml`."""

    landmarks: list[str]
    titles: frozenset[str]
    abbreviations: frozenset[str]
    units: frozenset[str]
    starters: frozenset[str]
    joiners: frozenset[str]
    abbreviation_shape: re.Pattern[str]
    starter_shape: re.Pattern[str]
    placeholder: re.Pattern[str]
    date: re.Pattern[str]
    heading: re.Pattern[str]
    opinion_heading: re.Pattern[str]
    announcement: re.Pattern[str]
    furniture: re.Pattern[str]
    quantity: re.Pattern[str]
    cut_short: re.Pattern[str] = _NEVER
    maybe_cut_short: re.Pattern[str] = _NEVER
    lower_case_start: re.Pattern[str] = _NEVER
    address: re.Pattern[str] = _NEVER
    ranked_party: re.Pattern[str] = _NEVER
    conjunction: re.Pattern[str] = _NEVER
    page_number: re.Pattern[str] = _NEVER
    head_word: re.Pattern[str] = _NEVER
    company_form: re.Pattern[str] = _NEVER
    grounds: re.Pattern[str] = _NEVER
    guilt: re.Pattern[str] = _NEVER
    punishment: re.Pattern[str] = _NEVER
    personal_data: re.Pattern[str] = _NEVER


def read_splitting(language: str) -> Splitting:
    table = read_table(language, "splitting", _Table)
    words = {name: word_set(value) for name, value in table.words.items()}
    if page_number := table.patterns.get("page_number"):
        table.patterns["furniture"] += f"\n|{page_number}"
    patterns = {name: compile_pattern(value) for name, value in table.patterns.items()}
    return Splitting(table.landmarks, **words, **patterns)  # type: ignore[arg-type]


def compile_pattern(source: str) -> re.Pattern[str]:
    """Compile a verbose pattern in which `<word>` also matches `w o r d`, in either case."""
    return re.compile(with_letter_spacing(source), re.VERBOSE)
