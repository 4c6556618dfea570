"""What made an index's terms. With other stems or vectors, a query would find the wrong decisions."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Protocol

import msgspec

from kivonat.languages import LANGUAGES, Language, language_for
from kivonat.models.folder import has_default_model, read_manifest
from kivonat.search.backend import Outdated

# Raise it when a change of code gives a result other terms: stems, keys or vectors.
ANALYSIS_VERSION = 7
# An index that records nothing was made by the first release, with these.
FIRST_RELEASE = {"hu": "1-c01de7bd72d35a07", "en": "1-59f84b2542aa6f13"}
_VECTOR_FILES = ("words.txt", "counts.npy", "rows.npy", "scales.npy")


class Stamped(Protocol):
    @property
    def stamps(self) -> Mapping[str, str]: ...

    def frequencies(self, field: str, terms: Sequence[str]) -> list[int]: ...


@cache
def present_stamps() -> dict[str, str]:
    """By language, but for one that has no model yet."""
    return {code: stamp_of(language_for(code)) for code in LANGUAGES if has_default_model(code)}


def stamp_of(language: Language) -> str:
    """Training the model's other parts changes no term, and so no stamp."""
    manifest = read_manifest(language.folder / "model")
    vectors = [manifest.subword_lengths, *map(manifest.digests.get, _VECTOR_FILES)]
    wording = language.wording
    tables = [language.spelling.stemmer, sorted(wording.function_words), wording.prefix.pattern]
    digest = hashlib.sha256(msgspec.json.encode([*vectors, *tables, wording.term_letters]))
    return f"{ANALYSIS_VERSION}-{digest.hexdigest()[:16]}"


def held_among(index: Stamped, languages: Sequence[str]) -> list[str]:
    counts = index.frequencies("language", languages)
    return [code for code, count in zip(languages, counts, strict=True) if count]


def outdated_languages(index: Stamped, recorded: Mapping[str, str] | None = None) -> list[str]:
    """A language in which the index has no decision does not matter. `recorded` saves reading its stamps."""
    recorded = index.stamps if recorded is None else recorded
    return held_among(index, [code for code, now in present_stamps().items() if recorded.get(code) != now])


def require_current(index: Stamped, recorded: Mapping[str, str] | None = None) -> None:
    if outdated := outdated_languages(index, recorded):
        raise Outdated(
            f"the index was made with other stems or word vectors for {', '.join(outdated)}; "
            "restart this command, which then rebuilds it from its own results"
        )
