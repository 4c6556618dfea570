"""What the stages know about each language. A language is a folder: see docs/languages.md."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Literal

from kivonat.errors import SetupError
from kivonat.languages.folders import DEFAULT_LANGUAGE, FOLDERS
from kivonat.languages.language import Language

__all__ = ["DEFAULT_LANGUAGE", "LANGUAGES", "Language", "LanguageCode", "language_for"]

LANGUAGES = tuple(FOLDERS)

if TYPE_CHECKING:
    LanguageCode = str
else:
    LanguageCode = Literal[LANGUAGES]  # the options' choices

# So a folder elsewhere is imported as those here are.
__path__ = list(dict.fromkeys([*__path__, *(str(folder.parent) for folder in FOLDERS.values())]))


@cache
def language_for(code: str) -> Language:
    folder = FOLDERS[code]
    language = getattr(import_module(f"{__name__}.{code}"), "LANGUAGE", None)
    if not isinstance(language, Language) or language.code != code:
        raise SetupError(f"{folder / '__init__.py'} must set LANGUAGE to a Language with the code {code!r}")
    return language
