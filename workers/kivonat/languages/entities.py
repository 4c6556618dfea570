"""Find the values that a text names, in any language, and put one in another's place."""

from collections.abc import Sequence
from types import ModuleType

from kivonat.languages.en import entities as english
from kivonat.languages.entity import Entity
from kivonat.languages.hu import entities as hungarian
from kivonat.messages import Citation

_GRAMMARS: dict[str, ModuleType] = {"hu": hungarian, "en": english}


def find_entities(text: str, language: str, citations: Sequence[Citation]) -> list[Entity]:
    """In reading order; they never overlap."""
    found: list[Entity] = _GRAMMARS[language].find(text, citations)
    return found


def substitute(
    language: str, text: str, old: Entity, source: str, new: Entity
) -> tuple[int, int, str] | None:
    """The span of the text to replace and what with, so that it names `new`; None if grammar forbids."""
    edit: tuple[int, int, str] | None = _GRAMMARS[language].substitute(text, old, source, new)
    return edit
