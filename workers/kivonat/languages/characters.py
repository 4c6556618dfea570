"""One spelling for each space, line end and hyphen, and nothing invisible."""

import re
import unicodedata
from functools import cache

from kivonat.languages import LANGUAGES, language_for
from kivonat.languages.marks import normalised
from kivonat.languages.raised import RAISED_FIGURES

_PUNCTUATION = "§„”“‘’«»–—…•·°½¼¾€£Ⓜ─" + RAISED_FIGURES
_REPLACEMENTS = {
    **dict.fromkeys("\r\x0b\x0c\x1c\x1d\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\x1e\u2010\u2011", "-"),  # the first is Word's hyphen that does not break
    **dict.fromkeys("\x07\u2800\u3164", " "),  # the first ends a cell of Word's
    **dict.fromkeys(["\u034f", *map(chr, range(0xFE00, 0xFE10))], ""),  # marks that draw nothing
    # Ligatures, and the wide forms of ASCII.
    **{
        chr(code): unicodedata.normalize("NFKC", chr(code))
        for code in (*range(0xFB00, 0xFB07), *range(0xFF01, 0xFF5F))
    },
}
_BY_CATEGORY = {"Cc": "", "Cf": "", "Zs": " "}
# A PDF may draw the accent apart, before or after its letter.
_DOUBLE_ACUTE = "\u02dd"
_LOOSE_ACCENT = re.compile(f"([ouOU]){_DOUBLE_ACUTE}|{_DOUBLE_ACUTE}([ouOU])")
SOFT_HYPHEN = "\u00ad"
_SOFT_HYPHEN_IN_A_LINE = re.compile(rf"{SOFT_HYPHEN}(?![ \t]{{0,3}}\n)")


@cache
def ordinary_class() -> str:
    """For a pattern's brackets: the characters that need no repair in any of the languages."""
    spellings = [language_for(code).spelling for code in LANGUAGES]
    letters = "".join(each.own_letters + each.accented_letters for each in spellings)
    return rf"\t\n -~{_PUNCTUATION}{re.escape(letters + letters.upper())}"


@cache
def _ordinary_run() -> re.Pattern[str]:
    return re.compile(f"[{ordinary_class()}]+")


def unusual_characters(text: str) -> set[str]:
    """Most decisions have none, and then skip every repair of characters."""
    return set(_ordinary_run().sub("", text))


def clean_characters(text: str) -> str:
    """A soft hyphen stays at a line's end, where it shows that the word goes on."""
    unusual = unusual_characters(text)
    if "\r" in unusual:
        text = text.replace("\r\n", "\n")
    if _DOUBLE_ACUTE in unusual:
        text = _LOOSE_ACCENT.sub("\\1\\2\u030b", text)
    replacements = {each: _replacement(each) for each in unusual - {SOFT_HYPHEN}}
    for found, meant in replacements.items():
        if meant is not None:
            text = text.replace(found, meant)
    if SOFT_HYPHEN in unusual:
        text = _SOFT_HYPHEN_IN_A_LINE.sub("", text)
    return normalised("NFC", text) if None in replacements.values() else text


def _replacement(character: str) -> str | None:
    return _REPLACEMENTS.get(character, _BY_CATEGORY.get(unicodedata.category(character)))
