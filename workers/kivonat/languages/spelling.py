"""Tell a text's language, and undo what saving and converting did to its characters."""

import re
from functools import cache

from kivonat.errors import Refused
from kivonat.languages import LANGUAGES, LanguageCode, language_for
from kivonat.languages.folders import word_set
from kivonat.languages.language import Spelling
from kivonat.languages.marks import normalised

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

_INVISIBLE = "\x00\u00ad\u200b\u200c\u200d\u2060\ufeff"
_SPACES = "\u00a0\u2007\u2009\u202f"
_LINE_ENDS = ("\r\n", "\r", "\x0b", "\x0c", "\x85", "\u2028", "\u2029")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_REPLACEMENTS = (
    dict.fromkeys(_INVISIBLE, "") | dict.fromkeys(_SPACES, " ") | dict.fromkeys(_LINE_ENDS, "\n") | _LIGATURES
)


def supported(tag: str) -> LanguageCode:
    """The language that a tag such as `hu`, `HU` or `hu-HU` names."""
    code = re.split("[-_]", tag.strip().lower())[0]
    for language in LANGUAGES:
        if code == language:
            return language
    raise Refused("unsupported_language", f"language {tag[:12]!r} is not one of {', '.join(LANGUAGES)}")


def detect_language(text: str) -> LanguageCode:
    """Vote by common words. A text too short to tell is taken to be in the default language."""
    for size in (_SAMPLE_CHARACTERS, 20 * _SAMPLE_CHARACTERS):
        step = max(size, len(text) // 3)
        words = _WORD.findall(" ".join(text[at : at + size] for at in range(0, len(text), step)).lower())
        votes = {language: _votes(words, language_for(language).spelling) for language in LANGUAGES}
        best = max(votes, key=votes.__getitem__)
        foreign = sum(word in _foreign_words() or word >= _NON_LATIN for word in words)
        if votes[best] >= foreign and (len(words) < _ENOUGH_WORDS_TO_TELL or votes[best] > len(words) / 25):
            return best
    raise Refused("unsupported_language", f"the text's language is not one of {', '.join(LANGUAGES)}")


@cache
def _foreign_words() -> frozenset[str]:
    return _FOREIGN_WORDS.difference(*(language_for(each).spelling.common_words for each in LANGUAGES))


def _votes(words: list[str], spelling: Spelling) -> int:
    letters = "".join(words)
    return sum(map(spelling.common_words.__contains__, words)) + sum(map(letters.count, spelling.own_letters))


def clean_characters(text: str) -> str:
    for found, meant in _REPLACEMENTS.items():
        if found[0] in text:
            text = text.replace(found, meant)
    return normalised("NFC", text)


def repair_letters(text: str, language: str) -> str:
    for found, meant in language_for(language).spelling.miscoded_letters.items():
        if found[0] in text:
            text = re.sub(found, meant, text)
    return text
