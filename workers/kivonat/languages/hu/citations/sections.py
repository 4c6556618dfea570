"""The spelling of a provision: section numbers before `§` or `cikk`, subsections and points after."""

import re
from functools import lru_cache

_MOST_IN_A_RANGE = 30
_AND = r"\s{0,2}(?:[-–]|,?\s{0,2}(?:és|valamint|illetve|vagy)\s|,)\s{0,2}(?:az?\s)?"
_SUBSECTION = r"[(/]\d{1,2}[a-z]?[)/]"
_POINT = r"(?:\(?[a-z]{1,2}\.?[)/]|\d{1,3}\.)"
_SUBSECTIONS = rf"{_SUBSECTION}(?:{_AND}{_SUBSECTION}){{0,9}}(?:\.?\s{{0,3}}bek(?:ezdés\w*|\b\.?))?"
_POINTS = rf"{_POINT}(?:{_AND}{_POINT}){{0,9}}\s{{0,3}}(?:(?:al)?pont|(?<=\d\. )bekezdés)\w*"
_PARTS = (
    rf"(?:\.?\s{{0,3}}{_SUBSECTIONS})?(?:\s{{0,3}}{_POINTS}){{0,2}}"
    rf"(?:(?<!§){_AND}(?:{_SUBSECTIONS}(?:\s{{0,3}}{_POINTS})?|{_POINTS})){{0,9}}"
)
_ENDING = r"\.?\s?(?!– az?\s)[-–]\s?(?:[aá][a-záéóő]{0,8}|ok[a-záéóő]{0,6}|[bnrht][aoó][a-z]?)\b"
SIGN = re.compile(rf"§§?(?:{_ENDING})?({_PARTS})")
# The sign in words. Each has a pattern of its own, for the sake of its literal start.
SIGNS_IN_WORDS = [
    re.compile(rf"{word}({_PARTS})") for word in (r"szakas(?:sz|z)\w{0,8}", r"par(?:agrafus\w{0,8}|\.)")
]
ARTICLE = re.compile(rf"cikk\w{{0,10}}({_PARTS})")

# These read backwards from the sign: the numbers, then the word or two that may name the source.
_BACK_AND = r"\s{0,2}(?:[-–]|sé\s|,)\s{0,2}\.?"
_BACK_SECTION = r"(?:[A-Z]\s?/\.?)?\d{1,3}(?:\s?:\d)?(?!\d)"
_BACK_ARTICLE = r"(?:\d{1,3}|[IVXL]{1,7}|\)[A-Z])(?!\w)"
_NOUNS = "törvény|Törvénykönyv|törvénykönyv|rendelet|irányelv|perrendtartás|tv"[::-1]
_AGES = "régi|Régi|RÉGI|új|Új|ÚJ|korábbi|Korábbi"[::-1]
_BACK_WORDS = rf"(?:\.?\w{{0,4}}(?:{_NOUNS})\s{{1,2}})?\.?\w{{0,24}}[^\W\d]"
_BACK_NAME = rf"(?:\s{{0,3}}[)\]]?({_BACK_WORDS}(?:\s{{1,2}}[”\"]?(?:{_AGES})\b)?))?"
BEFORE_SIGN, BEFORE_ARTICLE = (
    re.compile(rf"\s{{0,3}}\.?({number}(?:{_BACK_AND}{number}){{0,9}}){_BACK_NAME}")
    for number in (_BACK_SECTION, _BACK_ARTICLE)
)

_NUMBER = re.compile(r"([-–]\s*)?((?:\d:\s?)?\d+(?:\.?/\s?[A-Z])?|[A-Z]\)|[IVXL]+)")
_PART = re.compile(r"([-–]\s*)?(?:[(/](\d+[a-z]?)[)/]|\b([a-z]{1,2})\.?[)/]|(\d+)\.)")


@lru_cache(maxsize=16384)
def labels(numbers: str, unit: str, parts: str) -> tuple[str, ...]:
    """Each place that is meant, as in `6:98. § (2) a)`. The parts belong to the last section."""
    sections: list[str] = []
    for dash, written in _NUMBER.findall(numbers):
        number = "".join(written.replace(".", "").split())
        sections += _up_to(sections[-1], number) if dash and sections else [number]
    *others, last = (f"{number}{'' if number[-1] == ')' else '.'} {unit}" for number in sections)
    return (*others, *([f"{last} {part}" for part in _parts(parts)] or [last]))


def _parts(written: str) -> list[str]:
    found: list[str] = []
    subsection = point = ""
    for dash, new_subsection, letter, number in _PART.findall(written):
        if new_subsection:
            run = _up_to(subsection, new_subsection) if dash else [new_subsection]
            found += [f"({each})" for each in run]
            subsection, point = new_subsection, ""
            continue
        prefix = f"({subsection}) " if subsection else ""
        # A point narrows its subsection, and `aa)` narrows `a)`.
        if (subsection and not point) or (len(letter) == 2 and point == letter[0]):
            found.pop()
        run = _up_to(point, letter or number) if dash else [letter or number]
        found += [f"{prefix}{each}{')' if letter else '.'}" for each in run]
        point = letter or number
    return found


def _up_to(first: str, last: str) -> list[str]:
    """What follows `first` in a range; only its end if the range is too long or cannot be counted."""
    book, colon, low = first.rpartition(":")
    last_book, _, high = last.rpartition(":")
    if low.isdecimal() and high.isdecimal() and last_book in ("", book):
        if 0 < int(high) - int(low) <= _MOST_IN_A_RANGE:
            return [f"{book}{colon}{number}" for number in range(int(low) + 1, int(high) + 1)]
        return [f"{book}{colon}{high}"]
    if len(first) == len(last) == 1 and "a" <= first < last <= "z":
        return [chr(code) for code in range(ord(first) + 1, ord(last) + 1)]
    return [last]
