"""A verbatim sentence without the marks of its page. Only furniture and white space are ever taken out."""

import re
from itertools import pairwise

from kivonat.languages import language_for
from kivonat.languages.card import card_table, with_a_card
from kivonat.languages.folders import word_set

_LONGEST_FURNITURE = 50
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_SERIAL_AND_YEAR = re.compile(r"\d+/\d{4}")
_HYPHEN_GAP = re.compile(r"(?<=[^\W_]-) (?=([^\W_]+))")
_SPACED_LETTERS = re.compile(r"(?<![\w.'’/-])[^\W\d_](?:\s+[^\W\d_](?![\w'’)-])){3,}")
_FEWEST_SPACED_CAPITALS = 5  # fewer may be initials


def tidy(text: str, language: str, case_number: str | None = None) -> str:
    for start, end in reversed(furniture_in(text, language, case_number)):
        text = text[:start] + text[end:]
    lines = "\n".join(line for each in text.split("\n") if (line := each.strip()))
    line = " ".join(_SPACED_LETTERS.sub(lambda run: _closed_up(run[0], language), lines).split())
    return _HYPHEN_GAP.sub(lambda gap: " " if is_meant_gap(gap[1], language) else "", line)


def is_meant_gap(next_word: str, language: str) -> bool:
    """Whether the gap between a hyphen and this word stays."""
    return next_word.lower() in word_set(card_table(language).tidying.after_a_hyphen)


def furniture_in(text: str, language: str, case_number: str | None) -> list[tuple[int, int]]:
    """The page numbers and running heads inside a sentence, which neither starts nor ends with one."""
    if text.count("\n") < 2:
        return []
    rules = language_for(with_a_card(language)).splitting
    counted = re.compile(card_table(language).tidying.counted, re.VERBOSE)
    own_number = _SERIAL_AND_YEAR.findall((case_number or "").replace(".", ""))

    def is_furniture(before: str, line: str, after: str) -> bool:
        if len(line) >= _LONGEST_FURNITURE or not rules.furniture.fullmatch(line):
            return False
        if line[0] in "-–" and line[-1] in "-–":
            return True
        if counted.match(after) or ("/" in line and before.split()[-1].lower() in rules.joiners):
            return False
        # Another case's number is a citation.
        return _SERIAL_AND_YEAR.findall(line.replace(".", "")) in ([], own_number)

    lines = list(_LINE.finditer(text))
    return [
        line.span()
        for before, line, after in zip(lines, lines[1:], lines[2:], strict=False)
        if is_furniture(before[0], line[0], after[0])
    ]


def _closed_up(run: str, language: str) -> str:
    """`b ű n ö s` as a word. A gap that is wider than the others stands between two words."""
    letters = "".join(run.split())
    is_a_list = all(ord(b) - ord(a) == 1 for a, b in pairwise(letters[1:]))
    are_initials = sum(map(str.isupper, letters)) > 1 and len(letters) < _FEWEST_SPACED_CAPITALS
    if is_a_list or are_initials:
        return run
    narrowest = min(map(len, re.findall(r"\s+", run)))
    words = ("".join(word.split()) for word in re.split(rf"\s{{{narrowest + 1},}}", run))
    return " ".join(_parted(word, language) for word in words)


def _parted(letters: str, language: str) -> str:
    known = sorted(card_table(language).tidying.spaced_words.split(), key=len, reverse=True)
    words = re.findall("|".join(known), letters, re.IGNORECASE)
    return " ".join(words) if "".join(words) == letters else letters
