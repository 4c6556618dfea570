"""What the readability formulas need to know of a language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from kivonat.languages.folders import read_table
from kivonat.languages.splitting import compile_pattern


class _Table(Struct):
    long_word: int
    flesch: bool
    before_the_year: int
    patterns: dict[str, str]


@dataclass(frozen=True)
class Prose:
    """The fields are explained in `hu/prose.toml`."""

    long_word: int
    flesch: bool
    before_the_year: int
    date: re.Pattern[str]
    subordinator: re.Pattern[str]
    silent_vowel: re.Pattern[str]

    def dates(self, text: str, is_digit: NDArray[np.bool_]) -> Iterator[tuple[int, int]]:
        """Looks only around runs of exactly four digits, which is quicker than reading the whole text.

        `is_digit` has a False added at each end.
        """
        edges = (is_digit[1:] != is_digit[:-1]).nonzero()[0]
        find = self.date.search if self.before_the_year else self.date.match
        for year in edges[::2][edges[1::2] - edges[::2] == 4].tolist():
            if found := find(text, max(0, year - self.before_the_year), year + 40):
                yield found.span()


def read_prose(language: str) -> Prose:
    table = read_table(language, "prose", _Table)
    patterns = {name: compile_pattern(source) for name, source in table.patterns.items()}
    return Prose(table.long_word, table.flesch, table.before_the_year, **patterns)
