"""How Word spells a number in a list."""

import re

_ROMAN = [(1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"), (50, "L"), (40, "XL")]
_ROMAN += [(10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")]
_PADDED = re.compile(r"0+1(?=,)")  # 001, 002, 003, ...
_LARGEST_SPELLED = 3999


def spell(number: int, style: str, language: str) -> str:
    """A format that is not known here, such as words, gives figures."""
    if style == "decimal":
        return str(number)
    if style in ("none", "bullet"):
        return ""
    if style.startswith("ordinal"):
        return f"{number}{_english_ending(number) if language.startswith('en') else '.'}"
    if style == "numberInDash":
        return f"- {number} -"
    if style.endswith(("Letter", "Roman")) and 0 < number <= _LARGEST_SPELLED:
        spelled = _letters(number) if style.endswith("Letter") else _roman(number)
        return spelled.lower() if style.startswith("lower") else spelled
    padded = _PADDED.match(style)
    return str(number).zfill(2 if style == "decimalZero" else padded.end() if padded else 1)


def _english_ending(number: int) -> str:
    return "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def _letters(number: int) -> str:
    return chr(ord("A") + (number - 1) % 26) * ((number - 1) // 26 + 1)


def _roman(number: int) -> str:
    spelled = ""
    for value, digits in _ROMAN:
        spelled += digits * (number // value)
        number %= value
    return spelled
