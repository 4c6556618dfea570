"""CSV and workbooks, to rows of cells."""

import csv
import io
import re
import zipfile
from contextlib import suppress
from itertools import islice
from pathlib import PurePath
from typing import Any, NamedTuple

from kivonat.documents.columns import header_strength
from kivonat.documents.confined import Stopped, read_confined
from kivonat.documents.document import binary_format
from kivonat.documents.limits import MAX_BYTES, MAX_CELLS, MAX_UNPACKED_WORKBOOK_BYTES, over_limit
from kivonat.errors import Refused

MOST_TITLE_ROWS = 30

_SUFFIXES = (".csv", ".tsv", ".xls", ".xlsx", ".xlsm", ".xlsb", ".ods")
_ZIP, _LEGACY_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SEPARATORS = ",;\t|"
_OPENING_BYTES = 4096
_OPENING_CHARACTERS = 65_536
_LONGEST_TITLE = 40


class Sheet(NamedTuple):
    name: str  # empty for CSV
    rows: list[list[Any]]
    is_hidden: bool = False


def is_spreadsheet(name: str, data: bytes) -> bool:
    if data.startswith(_ZIP):
        return _unpacked_size(data) is not None or (_has_its_suffix(name) and b"word/" not in data)
    if binary_format(data):
        return False
    # The names of columns are ASCII, so they show in any encoding.
    opening = data[:_OPENING_BYTES].replace(b"\0", b"").decode("ascii", "ignore")
    return _has_its_suffix(name) or _opens_as_a_table(opening)


def sheets_of(data: bytes) -> list[Sheet]:
    return _workbook(data) if data.startswith((_ZIP, _LEGACY_OFFICE)) else [_csv(data)]


def _has_its_suffix(name: str) -> bool:
    return PurePath(name).suffix.lower() in _SUFFIXES


def _opens_as_a_table(opening: str) -> bool:
    """It has a header that we know, or one of short titles with rows of the same width under it."""
    if re.match(r'"?sep=.\W*\n', opening):
        return True
    for separator in _SEPARATORS:
        rows = _first_rows(opening, separator)
        if any(header_strength(row) > 1 for row in rows):
            return True
        if separator != "," and len(rows) > 2 and len(rows[0]) > 2:
            has_titles = all(0 < len(title.strip()) <= _LONGEST_TITLE for title in rows[0])
            # The last row may be cut off.
            if has_titles and all(len(row) == len(rows[0]) for row in rows[: max(3, len(rows) - 1)]):
                return True
    return False


def _first_rows(opening: str, separator: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(opening, newline=""), delimiter=separator, skipinitialspace=True)
    return list(islice(filter(None, reader), MOST_TITLE_ROWS))


def _csv(data: bytes) -> Sheet:
    from kivonat.documents.text import decode

    text = decode(data).rstrip("\x1a")
    opening = text[:_OPENING_CHARACTERS]
    separator = max(
        _SEPARATORS, key=lambda each: max(map(header_strength, _first_rows(opening, each)), default=0)
    )
    if text.count(separator) + max(text.count("\n"), text.count("\r")) > MAX_CELLS:
        raise over_limit("CSV file", MAX_CELLS, "separators and line ends")
    csv.field_size_limit(MAX_BYTES)
    rows: list[list[Any]] = []
    try:
        # Unless it is strict, a stray quotation mark swallows the rows after it.
        for row in csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
        ):
            rows.append(row)
    except csv.Error:
        fix = "put the whole cell in quotation marks, and double those inside it"
        raise Refused(
            "unreadable", f"row {len(rows) + 1} is cut short or has a stray quotation mark; {fix}"
        ) from None
    return Sheet("", rows)


def _unpacked_size(data: bytes) -> int | None:
    """None unless this is a zipped workbook."""
    with suppress(zipfile.BadZipFile, ValueError, NotImplementedError):
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if b"opendocument.spreadsheet" in data[:100] or any(
            each.filename.startswith("xl/") for each in parts
        ):
            return sum(each.file_size for each in parts)
    return None


def _workbook(data: bytes) -> list[Sheet]:
    """A small file can lie about its size, or have a cell so far out that the empty ones fill the memory."""
    if (_unpacked_size(data) or 0) > MAX_UNPACKED_WORKBOOK_BYTES:
        raise over_limit("unpacked workbook", MAX_UNPACKED_WORKBOOK_BYTES // 10**6, "MB")
    seconds, megabytes = 5 + len(data) // 500_000, 500 + len(data) // 25_000
    try:
        return read_confined(_read_workbook, data, seconds, megabytes)
    except Stopped:
        raise Refused(
            "too_large",
            f"the workbook is damaged, or over the limit of {seconds} CPU seconds and {megabytes} MB for "
            "its size; clear any cell far outside the table, or save it as CSV",
        ) from None


def _read_workbook(data: bytes) -> list[Sheet]:
    import python_calamine as calamine

    sheets, cells = [], 0
    try:
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            if about.typ != calamine.SheetTypeEnum.WorkSheet:
                continue
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=_can_merge(data))
            last_row, last_column = sheet.end or (0, 0)
            if (cells := cells + (last_row + 1) * (last_column + 1)) > MAX_CELLS:
                raise _too_many_cells()
            rows: list[list[Any]] = [
                [cell.value if isinstance(cell, calamine.CellError) else cell for cell in row]
                for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)
            ]
            # A cell that is merged over several rows speaks for each.
            for (top, left), (bottom, _) in sheet.merged_cell_ranges if _can_merge(data) else []:
                for row in rows[top + 1 : bottom + 1] if left <= last_column else []:
                    row[left] = rows[top][left]
            sheets.append(Sheet(about.name, rows, about.visible != calamine.SheetVisibleEnum.Visible))
    except calamine.CalamineError as error:
        if "Cell limit" in str(error):
            raise _too_many_cells() from None
        fix = "save it as XLSX or CSV, with no password"
        raise Refused("unreadable", f"the workbook is damaged or encrypted; {fix}") from None
    return sheets


def _too_many_cells() -> Refused:
    return over_limit("workbook", MAX_CELLS, "cells, with the empty ones; clear any far outside the table")


def _can_merge(data: bytes) -> bool:
    """The library cannot tell which cells of an ODS are merged."""
    return b"opendocument.spreadsheet" not in data[:100]
