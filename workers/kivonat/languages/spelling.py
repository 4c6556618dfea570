"""Tell a text's language, and undo what saving and converting did to its characters."""

import re
from functools import cache

from kivonat.errors import Refused
from kivonat.languages import LANGUAGES, LanguageCode, language_for
from kivonat.languages.characters import clean_characters, unusual_characters
from kivonat.languages.folders import word_set
from kivonat.languages.language import Spelling
from kivonat.languages.letters import repair_letters
from kivonat.languages.mojibake import require_own_letters, without_mojibake

__all__ = ["clean_characters", "detect_language", "repair_letters", "repaired_text", "supported"]

# Frequent in the other languages that a publisher is likely to hold.
_FOREIGN_WORDS = word_set("""
    der die das und ist nicht den dem des von zu wird mit ein eine le la les du et est une dans que qui sur
    pas los las del por con una para il di che della não uma het een van niet się nie jest że na je sa že
    pre podľa și în cu pe este och att og ja ei bir ve
""")
_WORD = re.compile(r"[^\W\d_]+")
_NON_LATIN = "\u0370"
_SAMPLE_CHARACTERS = 400
_ENOUGH_WORDS_TO_TELL = 25


def supported(tag: str) -> LanguageCode:
    """The language that a tag such as `hu`, `HU` or `hu-HU` names."""
    code = re.split("[-_]", tag.strip().lower())[0]
    for language in LANGUAGES:
        if code == language:
            return language
    raise Refused("unsupported_language", f"language {tag[:12]!r} is not one of {', '.join(LANGUAGES)}")


def detect_language(text: str) -> LanguageCode:
    """Vote by common words. A text too short to tell is taken to be in the default language."""
    foreign_words = _foreign_words()
    for size in (_SAMPLE_CHARACTERS, 20 * _SAMPLE_CHARACTERS):
        step = max(size, len(text) // 3)
        words = _WORD.findall(" ".join(text[at : at + size] for at in range(0, len(text), step)).lower())
        votes = {language: _votes(words, language_for(language).spelling) for language in LANGUAGES}
        best = max(votes, key=votes.__getitem__)
        foreign = len([word for word in words if word in foreign_words or word >= _NON_LATIN])
        if votes[best] >= foreign and (len(words) < _ENOUGH_WORDS_TO_TELL or votes[best] > len(words) / 25):
            return best
    raise Refused("unsupported_language", f"the text's language is not one of {', '.join(LANGUAGES)}")


@cache
def _foreign_words() -> frozenset[str]:
    return _FOREIGN_WORDS.difference(*(language_for(each).spelling.common_words for each in LANGUAGES))


def _votes(words: list[str], spelling: Spelling) -> int:
    letters = "".join(words)
    return sum(map(spelling.common_words.__contains__, words)) + sum(map(letters.count, spelling.own_letters))


def repaired_text(text: str, language: str | None) -> tuple[str, str]:
    """With its language, which is told from the text if none is given."""
    needs_repair = bool(unusual_characters(text))
    if needs_repair:
        text = clean_characters(without_mojibake(text))
    language = language or detect_language(text)
    require_own_letters(text, language)
    return repair_letters(text, language) if needs_repair else text, language
