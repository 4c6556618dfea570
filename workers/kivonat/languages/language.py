"""All that the rest of the code knows of a language."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from kivonat.languages.aliases import Alias
from kivonat.languages.entity import Entity
from kivonat.languages.everyday import Glossary, read_glossary
from kivonat.languages.folders import FOLDERS, read_table
from kivonat.languages.naming import Naming
from kivonat.languages.retelling import Retelling, read_retelling
from kivonat.languages.rulings import Rulings, read_rulings
from kivonat.languages.splitting import Splitting, read_splitting
from kivonat.languages.stems import SnowballStems, Stems
from kivonat.languages.tagging import Tagger
from kivonat.languages.verdicts import Verdicts, read_verdicts
from kivonat.languages.wording import Wording, read_wording
from kivonat.messages import Citation

if TYPE_CHECKING:  # these load numpy
    from kivonat.languages.layout import Layout
    from kivonat.languages.prose import Prose


class Spelling(Struct, frozen=True):
    """The fields are explained in `hu/spelling.toml`."""

    stemmer: str
    common_words: frozenset[str]
    own_letters: str = ""
    accented_letters: str = ""
    digraphs: list[str] = []
    foreign_word: str = "(?!)"
    native_word: str = "(?!)"
    miscoded_letters: dict[str, str] = {}
    accents: list[tuple[str, str]] = []


class CitationGrammar(Protocol):
    """A module may be one. `citations.py` says what each member is for."""

    ACT_KEY: re.Pattern[str]
    SECTION_KEY: re.Pattern[str]
    CASE_KEY: re.Pattern[str]

    def find(self, text: str, year: int | None, /) -> list[Citation]: ...

    def aliases(self, text: str, /) -> list[Alias]: ...

    def query_keys(self, query: str, /) -> list[str]: ...


class EntityGrammar(Protocol):
    """A module may be one. `entities.py` says what each member is for."""

    def find(self, text: str, citations: Sequence[Citation], /) -> list[Entity]: ...

    def substitute(
        self, text: str, old: Entity, source: str, new: Entity, /
    ) -> tuple[int, int, str] | None: ...


@dataclass(frozen=True)
class Language:
    """Tables alone make a language; a subclass adds grammars. Each part is loaded on first use."""

    code: str

    @property
    def folder(self) -> Path:
        return FOLDERS[self.code]

    @cached_property
    def spelling(self) -> Spelling:
        return read_table(self.code, "spelling", Spelling)

    @cached_property
    def splitting(self) -> Splitting:
        return read_splitting(self.code)

    @cached_property
    def wording(self) -> Wording:
        return read_wording(self.code)

    @cached_property
    def verdicts(self) -> Verdicts:
        return read_verdicts(self.code)

    @cached_property
    def rulings(self) -> Rulings:
        return read_rulings(self.code)

    @cached_property
    def layout(self) -> "Layout":
        from kivonat.languages.layout import read_layout

        return read_layout(self.code)

    @cached_property
    def prose(self) -> "Prose":
        from kivonat.languages.prose import read_prose

        return read_prose(self.code)

    @cached_property
    def glossary(self) -> Glossary:
        """Empty if the folder has none."""
        return read_glossary(self.code)

    @cached_property
    def retelling(self) -> Retelling:
        """Matches nothing if the folder has none."""
        return read_retelling(self.code)

    @cached_property
    def citations(self) -> CitationGrammar | None:
        return None

    @cached_property
    def entities(self) -> EntityGrammar | None:
        return None

    @cached_property
    def typed_case_number(self) -> re.Pattern[str] | None:
        """Finds one in small letters without accents. Its groups: register, number, year and serial."""
        return None

    @cached_property
    def operators(self) -> dict[str, str]:
        """The words that stand for AND, OR and NOT in a query."""
        return {"AND": "AND", "OR": "OR", "NOT": "NOT"}

    @cached_property
    def short_names(self) -> dict[str, list[str]]:
        """The keys of the acts that each short name may mean. An act's usual name comes first."""
        return {}

    def stems(self, vocabulary: Collection[str]) -> Stems:
        """The vocabulary is that of the language's default model."""
        return SnowballStems(self.spelling.stemmer)

    def tagger(self, vocabulary: Collection[str]) -> Tagger | None:
        return None

    def naming(self, vocabulary: Collection[str]) -> Naming | None:
        return None
