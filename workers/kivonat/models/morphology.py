"""A language's stems, tagger and naming, given the vocabulary of its default model."""

from collections.abc import Mapping
from functools import cache

from kivonat.errors import Refused
from kivonat.languages import language_for
from kivonat.languages.naming import Naming
from kivonat.languages.stems import Stems
from kivonat.languages.tagging import Tagger
from kivonat.models.folder import default_model, has_default_model


@cache
def stems_of(language: str) -> Stems:
    return language_for(language).stems(default_model(language).vectors.vocabulary)


@cache
def tagger_of(language: str) -> Tagger:
    if tagger := language_for(language).tagger(default_model(language).vectors.vocabulary):
        return tagger
    raise Refused("unsupported_language", f"Smart Cloze needs a tagger, and the language {language} has none")


@cache
def naming_for(language: str) -> Naming | None:
    return language_for(language).naming(default_model(language).vectors.vocabulary)


def vocabulary_of(language: str) -> Mapping[str, int]:
    """Words in lower case, the commonest first. A language has none until its first model is trained."""
    return default_model(language).vectors.vocabulary if has_default_model(language) else {}
