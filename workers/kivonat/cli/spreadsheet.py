"""Results as rows of CSV, in which text stays text when a spreadsheet opens them."""

import csv
import io
import re
import sys
from datetime import UTC, datetime

from kivonat.cli.output import plain
from kivonat.messages import Edited, Instance, Result, Withdrawn

COLUMNS = (
    "published id version status language court case_number decided area url outcome not_citable "
    "subject keywords law_area merits confidence history extract headnote summary verdict edited_by edited_at"
).split()

_LONGEST_CELL = 32_000  # Excel spills what is past 32,767 characters into cells of its own
_NEEDS_A_GUARD = re.compile(
    r"""
    (?: ^ | (?<=[\n;,]) )         # a spreadsheet that expects the other separator begins a cell here too
    (?= "*[=+@＝＋－＠-] )        # =1+1
    (?! (?<=\d,)- )               # but 500,- is an amount
    | ^(?=')                      # so that the first apostrophe is always ours
    """,
    re.VERBOSE,
)
_TAKEN_FOR_A_NUMBER = re.compile(
    r"""
    0\d+                          # 007 loses its zeros
    | \d{12,}                     # a long id is rounded
    | \d+e[+-]?\d+                # 12e3
    | (?!\d{4}-\d\d-\d\d$)        # 1/2012 and 3.10 become dates, as 2012-01-31 is meant to
      \d+([./:,-]\ ?\d+)+\.?
    | \d+(\.|%) | \(\d+\)           # 12. loses its dot, and (12) becomes -12
    | true | false
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Spreadsheet:
    """Writes to standard output, a row at a time."""

    def __init__(self, separator: str) -> None:
        self._separator = separator
        sys.stdout.buffer.write("\ufeff".encode())  # without it, Excel misreads the accents
        self._write(COLUMNS)

    def add(self, result: Result | Withdrawn, published: datetime) -> None:
        values = _values_of(result) | {"published": published.astimezone(UTC).isoformat("T", "milliseconds")}
        self._write([_cell(values.get(name)) for name in COLUMNS])

    def _write(self, cells: list[str]) -> None:
        line = io.StringIO()
        csv.writer(line, delimiter=self._separator).writerow(cells)
        sys.stdout.buffer.write(line.getvalue().encode())
        sys.stdout.buffer.flush()


def _values_of(result: Result | Withdrawn) -> dict[str, object]:
    values: dict[str, object] = {name: getattr(result, name, None) for name in COLUMNS}
    if isinstance(result, Withdrawn):
        return values
    values["extract"] = "\n".join(plain(sentence.text) for sentence in result.sentences)
    values["verdict"] = result.check.verdict if result.summary else None
    if isinstance(result.edited, Edited):
        values |= {"edited_by": result.edited.by, "edited_at": result.edited.at}
    if brief := result.brief:
        values |= {
            "subject": brief.subject,
            "keywords": ", ".join(brief.keywords),
            "law_area": brief.area,
            "merits": brief.merits,
            "confidence": brief.confidence,
            "history": "\n".join(map(_instance, brief.history)),
        }
    return values


def _instance(instance: Instance) -> str:
    return " · ".join(filter(None, [instance.court, instance.case_number, instance.outcome]))


def _cell(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = "\n".join(filter(None, map(plain, value.splitlines())))
    text = f"'{text}" if _TAKEN_FOR_A_NUMBER.fullmatch(text) else _NEEDS_A_GUARD.sub("'", text)
    return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…"
