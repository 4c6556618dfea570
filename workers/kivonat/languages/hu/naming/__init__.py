"""The parts of a Hungarian decision's title: the kind of case, and noun phrases."""

from collections.abc import Collection

from kivonat.languages.hu.naming.kinds import kind_of_case
from kivonat.languages.hu.naming.nouns import Nouns
from kivonat.languages.hu.naming.phrases import Phrases
from kivonat.languages.hu.naming.words import Words


class Naming:
    kind_of_case = staticmethod(kind_of_case)

    def __init__(self, vocabulary: Collection[str]) -> None:
        self._nouns = Nouns(vocabulary)
        self._words = Words(self._nouns)

    def phrases(self, text: str) -> Phrases:
        return Phrases(self._nouns, self._words, text)
