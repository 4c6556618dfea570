"""What a spreadsheet's cell was meant to hold. One that the spreadsheet has spoiled is refused."""

import re
from datetime import date, datetime

from kivonat.errors import Refused

_LONGEST_IN_EXCEL = 32_767  # UTF-16 units
_EXACT_DIGITS = 1e15
_NUMBERED = ("file", "id", "version", "decided", "withdrawn", "not_citable", "IndexId", "EgyediAzonosito")

_NOTHING = ("-", "–", "NULL", "\\N", "NaN")
_ERROR = re.compile(
    r"""\#N/A | \#DIV/0!
    | \#[A-ZÀ-ÝŐŰ]{3,}[!?]?  # #REF!, in any language
    | \#{3,}                 # a column that was too narrow""",
    re.VERBOSE,
)
_GUARD = re.compile(
    r"""\A'(?=[=+\-@\t\r'])       # '=1+1, so that it is no formula
    | \A'(?=\d[\d.,/:eE+ -]*\Z)  # '007, so that it is no number""",
    re.VERBOSE,
)
_TEXT_FORMULA = re.compile(r'="([^"]*)"')  # ="007"
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0")
_ROUNDED_NUMBER = re.compile(r"(?i)\d([.,]\d+)?e\+\d+")
_MIDNIGHT = re.compile(r"[ T]0?0:00(:00(\.0+)?)?\Z")


def shown(cell: object) -> str:
    """The cell as text."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell)) if abs(cell) < _EXACT_DIGITS else f"{cell:E}"
    if isinstance(cell, datetime):
        return cell.date().isoformat()
    return str(cell).lower() if isinstance(cell, bool) else str(cell)


def value_of(cell: object, column: str) -> str:
    text = shown(cell)
    if len(text) > _LONGEST_IN_EXCEL // 2 and len(text.encode("utf-16-le")) == 2 * _LONGEST_IN_EXCEL:
        fix = "give it in JSON Lines, or the text as a file"
        raise _spoiled(column, f"has {_LONGEST_IN_EXCEL:,} characters, so a spreadsheet cut it short; {fix}")
    if not isinstance(cell, str | int | float) and not (column == "decided" and isinstance(cell, date)):
        raise _spoiled(
            column, "was turned into a date or a time; format the column as text, and type it again"
        )
    text = text.strip()
    if formula := _TEXT_FORMULA.fullmatch(text):
        return formula[1]
    if _GUARD.match(text):
        return text[1:]
    if _ERROR.fullmatch(text):
        raise _spoiled(column, f"holds the spreadsheet's error {text[:20]}")
    if column in _NUMBERED and _ROUNDED_NUMBER.fullmatch(text):
        raise _spoiled(column, "has lost digits as a number; format the column as text, and type it again")
    if column in _NUMBERED and (whole := _WHOLE_NUMBER.fullmatch(text)):
        return whole[1]
    if column == "decided":
        text = _MIDNIGHT.sub("", text)
    return "" if text in _NOTHING else text


def _spoiled(column: str, how: str) -> Refused:
    return Refused("wrong_schema", f"the cell of `{column}` {how}")
