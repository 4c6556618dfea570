"""What may stand as a decision's date. Words are kept, since only a language can read them."""

import re
from datetime import date

from kivonat.errors import Refused

# Outside these lie the fillers of databases, such as 0001-01-01 and 9999-12-31.
_YEAR = re.compile(r"(?<!\d)(1[6-9]|20)\d\d(?!\d)")
_YEAR_LAST = re.compile(
    r"""\d\d?[./ -]+\w{1,10}[./ -]+\d{4}\.?  # 6/5/2024, 6 May 2024
    ([ ,T]+\d\d?:.*)?                        # 6/5/2024 0:00""",
    re.VERBOSE,
)
_YEAR_FIRST = re.compile(
    r"""(?P<year>\d{4})[./\s-]+
    (?: (?P<month>\d\d?)(?!\d) | [^\W\d]+ )  # 2024-05, 2024. May
    (?: [./\s-]+(?P<day>\d+) )?              # 2024-05-06""",
    re.VERBOSE,
)
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)(T[\d:.+Z-]+)?")  # 20240506
_SPREADSHEET_DAYS = re.compile(r"\d{5}([.,]\d+)?")  # 45418, counted from 1900 or from 1904
_SPREADSHEET_ZERO = re.compile(r"1899\D+12\D+3[01]")


def checked_date(given: str) -> str:
    """The date as it was given, or with dashes if it had no separators. Raises Refused if it is none."""
    if compact := _COMPACT.fullmatch(given.strip()):
        given = "-".join(compact.groups()[:3])
    if fault := _fault_of(given.strip()):
        raise Refused("wrong_schema", f"`decided` {fault}; write it as 2025-10-01, or leave it out")
    return given


def _fault_of(given: str) -> str | None:
    if _YEAR_LAST.fullmatch(given):
        return "has its year last, which may be read two ways"
    if _SPREADSHEET_DAYS.fullmatch(given):
        return "is a spreadsheet's count of days, which may be read two ways"
    if re.search(r"\d", given) and not _YEAR.search(given):
        return "has no year of four digits, from 1600 to 2099"
    if _SPREADSHEET_ZERO.match(given):
        return "is what a spreadsheet makes of an empty date"
    if parts := _YEAR_FIRST.match(given):
        try:
            date(int(parts["year"]), int(parts["month"] or 1), int(parts["day"] or 1))
        except (ValueError, OverflowError):
            return "is no day of the calendar"
    return None
