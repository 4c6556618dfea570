"""The stems under which words are indexed. Words come in small letters and without accents."""

from typing import Protocol

import Stemmer


class Stems(Protocol):
    def of(self, word: str) -> str: ...

    def for_query(self, word: str) -> list[str]:
        """Every stem under which a typed word may be in the index."""

    def kin(self, word: str) -> list[str]:
        """The stems of a verb's other forms and of its noun, where `of` keeps them apart."""


class SnowballStems:
    def __init__(self, algorithm: str) -> None:
        self._stemmer = Stemmer.Stemmer(algorithm, 0)

    def of(self, word: str) -> str:
        return str(self._stemmer.stemWord(word))

    def for_query(self, word: str) -> list[str]:
        return [self.of(word)]

    def kin(self, word: str) -> list[str]:
        return []
