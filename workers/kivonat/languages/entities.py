"""Find the values that a text names, in any language, and put one in another's place."""

from collections.abc import Sequence

from kivonat.languages import language_for
from kivonat.languages.entity import Entity
from kivonat.messages import Citation


def find_entities(text: str, language: str, citations: Sequence[Citation]) -> list[Entity]:
    """In reading order; they never overlap."""
    grammar = language_for(language).entities
    return grammar.find(text, citations) if grammar else []


def substitute(
    language: str, text: str, old: Entity, source: str, new: Entity
) -> tuple[int, int, str] | None:
    """The span of the text to replace and what with, so that it names `new`; None if grammar forbids."""
    grammar = language_for(language).entities
    return grammar.substitute(text, old, source, new) if grammar else None
