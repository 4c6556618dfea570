"""Hungarian. The grammars are imported on first use, since their patterns take time to compile."""

import re
from collections.abc import Collection
from functools import cached_property

from kivonat.languages.entity import fold
from kivonat.languages.hu.stems import Stems
from kivonat.languages.hu.tagging import Tagger
from kivonat.languages.language import CitationGrammar, EntityGrammar, Language
from kivonat.languages.naming import Naming

# A register's letters, a panel, the number, the year and a serial, parted by whatever was at hand.
_TYPED_CASE_NUMBER = r"""
    (?:(?<![a-z])(?P<register>[a-z]{1,6}?)[\W_]{0,3}(?:(?<=[\W_])(?:[ivx]{1,5}|o|\d)[\W_]{1,3})??)?
    (?<!\d)(?P<number>\d{1,3}[._ ]?\d{3}|\d{2,3}\.\s\d{3}|\d{1,3})\s?[/_-]\s?(?P<year>(?:19|20)\d\d)(?!\d)
    (?:\s?[/_-]\s?(?P<serial>\d{1,4}))?"""


class Hungarian(Language):
    @cached_property
    def citations(self) -> CitationGrammar:
        from kivonat.languages.hu import citations

        return citations

    @cached_property
    def entities(self) -> EntityGrammar:
        from kivonat.languages.hu import entities

        return entities

    @cached_property
    def typed_case_number(self) -> re.Pattern[str]:
        return re.compile(_TYPED_CASE_NUMBER, re.VERBOSE)

    @cached_property
    def operators(self) -> dict[str, str]:
        return {"AND": "AND", "OR": "OR", "NOT": "NOT", "ÉS": "AND", "VAGY": "OR", "NEM": "NOT"}

    @cached_property
    def short_names(self) -> dict[str, list[str]]:
        from kivonat.languages.hu.citations.acts import short_names

        return short_names()

    def stems(self, vocabulary: Collection[str]) -> Stems:
        return Stems(frozenset(fold("\n".join(vocabulary)).split("\n")))

    def tagger(self, vocabulary: Collection[str]) -> Tagger:
        return Tagger(self.stems(vocabulary))

    def naming(self, vocabulary: Collection[str]) -> Naming:
        from kivonat.languages.hu import naming

        return naming.Naming(vocabulary)


LANGUAGE = Hungarian("hu")
