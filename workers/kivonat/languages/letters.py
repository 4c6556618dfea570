"""Letters that stand in for others of the same look."""

import re
from functools import cache

from kivonat.languages import language_for
from kivonat.languages.characters import unusual_characters

_LOOK_ALIKES = {
    # Cyrillic
    **dict(zip("аеорсухіјѕһԁԛԝӧ", "aeopcyxijshdqwö", strict=True)),
    **dict(zip("АВЕКМНОРСТУХІЈЅӦ", "ABEKMHOPCTYXIJSÖ", strict=True)),
    # Greek
    **dict(zip("οόνίΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "oóvíABEZHIKMNOPTYX", strict=True)),
}
_TO_LATIN = str.maketrans(_LOOK_ALIKES)
_OTHER_SCRIPTS = r"\u0370-\u052f"
_OTHER_SCRIPT = re.compile(f"[{_OTHER_SCRIPTS}]")
_LATIN = re.compile("[A-Za-zÀ-ɏ]")


def repair_letters(text: str, language: str) -> str:
    """No offset moves."""
    return _without_miscoded(in_one_script(text), language)


def in_one_script(text: str) -> str:
    """A scan may put Cyrillic or Greek letters among Latin ones. A word of those scripts stays."""
    others = set(filter(_OTHER_SCRIPT.match, unusual_characters(text)))
    if not others or not _LATIN.search(text):
        return text
    quotes_another_script = not others.issubset(_LOOK_ALIKES)

    def in_latin(found: re.Match[str]) -> str:
        word = found[0].translate(_TO_LATIN)
        is_foreign = _OTHER_SCRIPT.search(word) or (quotes_another_script and not _LATIN.search(found[0]))
        return found[0] if is_foreign else word

    return _words_with(_OTHER_SCRIPTS).sub(in_latin, text)


def _without_miscoded(text: str, language: str) -> str:
    spelling = language_for(language).spelling
    miscoded = spelling.miscoded_letters
    present = [letter for letter in miscoded if letter in text]
    if not present:
        return text
    is_mostly_right = sum(map(text.count, set(miscoded.values()))) > sum(map(text.count, present))
    foreign, native = (re.compile(each, re.VERBOSE) for each in (spelling.foreign_word, spelling.native_word))
    table = str.maketrans(miscoded)

    def repaired(found: re.Match[str]) -> str:
        word = found[0].lower()
        may_be_a_name = is_mostly_right and found[0][0].isupper() and not native.search(word)
        return found[0] if may_be_a_name or foreign.search(word) else found[0].translate(table)

    words, lines = _words_with("".join(miscoded)), text.split("\n")
    return "\n".join(words.sub(repaired, line) if any(map(line.count, present)) else line for line in lines)


@cache
def _words_with(letters: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W\d_])[^\W\d_{letters}]*+[{letters}][^\W\d_]*")
