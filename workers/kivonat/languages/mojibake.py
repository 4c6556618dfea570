"""Text that was decoded with the wrong code page."""

import re
from functools import cache

from kivonat.errors import Refused
from kivonat.languages import language_for
from kivonat.languages.characters import ordinary_class, unusual_characters

# Spaces, invisible marks, combining accents and the mark of a lost character. No garbled letter begins so.
_HARMLESS = r"\x00-\x1f\xa0\xad\u0300-\u036f\u2000-\u200f\u2028-\u202f\u2060-\u206f\ufeff\ufffd"
_NEXT_LINE = "\x85"
_LOST_LETTER = re.compile(r"[a-z][?\ufffd\u0430-\u044f][a-z]")
_FEWEST_FAULTS = 3
_CHARACTERS_A_FAULT = 1000


@cache
def _suspect() -> re.Pattern[str]:
    return re.compile(f"[^{ordinary_class()}{_HARMLESS}]")


def without_mojibake(text: str) -> str:
    """ftfy is slow to import and to run, so it sees only the lines that have an unusual character."""
    unusual = set(filter(_suspect().match, unusual_characters(text)))
    if not unusual:
        return text
    if unusual == {_NEXT_LINE} and "\n" not in text and "\r" not in text:
        return text  # these are its line ends, and not the dots of Windows
    lines = text.split("\n")
    suspects = [at for at, line in enumerate(lines) if _suspect().search(line)]

    import ftfy
    from ftfy.badness import badness

    repaired = ftfy.fix_encoding("\n".join(lines[at] for at in suspects))
    if _is_widespread(badness(repaired), text):
        raise Refused("unreadable", "the text was decoded with the wrong code page; export it again as UTF-8")
    for at, line in zip(suspects, repaired.split("\n"), strict=True):
        lines[at] = line
    return "\n".join(lines)


def require_own_letters(text: str, language: str) -> None:
    """Refuse a text in which a wrong code page has left a question mark, or another sign, for each."""
    spelling = language_for(language).spelling
    if not spelling.own_letters:
        return
    lost = 0 if any(map(text.__contains__, spelling.own_letters)) else len(_LOST_LETTER.findall(text))
    # Two code pages may agree on a letter or two, and on none of the rest.
    if sum(map(text.__contains__, spelling.accented_letters)) <= 1:
        lost = max(lost, len(re.findall(f"[a-z]{_suspect().pattern}[a-z]", text)))
    if _is_widespread(lost, text):
        raise Refused(
            "unreadable", "the text has lost accented letters to a wrong code page; export it again as UTF-8"
        )


def _is_widespread(faults: int, text: str) -> bool:
    return faults >= max(_FEWEST_FAULTS, len(text) / _CHARACTERS_A_FAULT)
