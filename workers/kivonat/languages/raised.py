"""Raised figures, as in 9³⁰, m² or the mark of a note. Python counts them as part of a word."""

import re

RAISED_FIGURES = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISE = str.maketrans("0123456789", RAISED_FIGURES)
_ANY = re.compile(f"[{RAISED_FIGURES}]+")
_AFTER_A_STOP = re.compile(rf"(?<=[.!?:;”\"’)\]])[{RAISED_FIGURES}]+")


def raised(text: str) -> str:
    return text.translate(_RAISE)


def without_raised_figures(text: str) -> str:
    """With spaces in their place, so that offsets hold."""
    return _blanked(_ANY, text)


def without_marks_after_stops(text: str) -> str:
    return _blanked(_AFTER_A_STOP, text)


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    if not any(map(text.__contains__, RAISED_FIGURES)):  # far quicker than the search
        return text
    return pattern.sub(lambda found: " " * len(found[0]), text)
