"""English. The grammars are imported on first use, since their patterns take time to compile."""

from collections.abc import Collection
from functools import cached_property

from kivonat.languages.en.tagging import Tagger
from kivonat.languages.language import CitationGrammar, EntityGrammar, Language


class English(Language):
    @cached_property
    def citations(self) -> CitationGrammar:
        from kivonat.languages.en import citations

        return citations

    @cached_property
    def entities(self) -> EntityGrammar:
        from kivonat.languages.en import entities

        return entities

    def tagger(self, vocabulary: Collection[str]) -> Tagger:
        return Tagger()


LANGUAGE = English("en")
