"""Find citations and defined aliases in any language, and take keys apart. See docs/citations.md."""

from types import ModuleType

from kivonat.languages.aliases import Alias
from kivonat.languages.en import citations as english
from kivonat.languages.hu import citations as hungarian
from kivonat.messages import Citation

_GRAMMARS: dict[str, ModuleType] = {"hu": hungarian, "en": english}


def find_citations(text: str, language: str, decided: str | None = None) -> list[Citation]:
    """The citations in reading order; they never overlap. `decided` is an ISO date or a year."""
    year = int(decided[:4]) if decided and len(decided) >= 4 and decided[:4].isdecimal() else None
    found: list[Citation] = _GRAMMARS[language].find(text, year)
    return found


def defined_aliases(text: str, language: str) -> list[Alias]:
    """Every short name that the text introduces, in reading order."""
    found: list[Alias] = _GRAMMARS[language].aliases(text)
    return found


def citations_in_query(query: str, language: str) -> list[str]:
    """Every key that a loosely typed query may mean."""
    return list(dict.fromkeys(_GRAMMARS[language].query_keys(query)))


def keys_of(citation: Citation) -> tuple[str, ...]:
    return (citation.key, *citation.also)


def act_of(key: str) -> str | None:
    """The act, decree or unresolved alias that the key is or belongs to."""
    return _part_of(key, "ACT_KEY")


def section_of(key: str) -> str | None:
    """A provision's key without its subsection and point."""
    return _part_of(key, "SECTION_KEY")


def case_of(key: str) -> str | None:
    """A case number without the document's serial."""
    return _part_of(key, "CASE_KEY")


def _part_of(key: str, pattern: str) -> str | None:
    for grammar in _GRAMMARS.values():
        if match := getattr(grammar, pattern).match(key):
            return str(match[0])
    return None
