"""The table in a spreadsheet: its header, and a record for each row under it."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

from kivonat.documents.cells import shown, value_of
from kivonat.documents.columns import Record, columns_of, header_strength, ignoring
from kivonat.documents.sheets import MOST_TITLE_ROWS, Sheet, sheets_of
from kivonat.errors import Refused, Say

NumberedRow = tuple[int, list[Any]]


class Table:
    def __init__(self, origin: str, header: list[str], rows: list[NumberedRow]) -> None:
        self.origin = origin
        self.columns = columns_of(tuple(header))
        self._header = header
        self.rows = rows
        # Some programs end every row but the header with a separator.
        ends_empty = bool(rows) and all(cells[len(header) :] == [""] for _, cells in rows)
        self._width = len(header) + ends_empty

    def records(self, say: Say, unused: tuple[str, ...] = ()) -> Iterator[Record]:
        """Says which columns hold something that is not read. `unused` are ours, but mean nothing here."""
        ignored = [
            self._header[at] or f"no. {at + 1}"
            for at, column in enumerate(self.columns)
            if column in (None, *unused) and (self._header[at] or self._holds_something(at))
        ]
        if ignored:
            say(ignoring(self.origin, "column", ignored))
        return (self._record(number, cells) for number, cells in self.rows)

    def _holds_something(self, at: int) -> bool:
        return any(_is_filled(cells[at : at + 1]) for _, cells in self.rows)

    def _record(self, number: int, cells: list[Any]) -> Record:
        values, fault = {}, None
        for column, cell in zip_longest(self.columns, cells[: len(self.columns)], fillvalue=""):
            try:
                if column:
                    values[column] = value_of(cell, column)
            except Refused as refusal:
                fault = fault or refusal
        if len(cells) > self._width:
            fix = "put a cell that holds the separator in quotation marks"
            fault = Refused("wrong_schema", f"the row has more cells than the header; {fix}")
        return Record(f"{self.origin}, row {number}", values, fault)


def tables_of(origin: str, data: bytes, needed: list[set[str]], say: Say) -> list[Table]:
    """Of each visible sheet that has one of these sets of columns."""
    tables, ignored = [], []
    for sheet in sheets_of(data):
        table = None if sheet.is_hidden else _table_in(sheet, origin)
        if table and any(columns <= set(table.columns) for columns in needed):
            tables.append(table)
        elif any(map(_is_filled, sheet.rows)):
            ignored.append(sheet.name)
    if tables and ignored:
        say(ignoring(origin, "sheet", ignored))
    return tables


def _table_in(sheet: Sheet, origin: str) -> Table | None:
    rows = [(number, cells) for number, cells in enumerate(sheet.rows, 1) if _is_filled(cells)]
    first = [[shown(cell).strip() for cell in cells] for _, cells in islice(rows, MOST_TITLE_ROWS)]
    header = max(first, key=header_strength, default=[])
    if not header_strength(header):
        return None
    at = first.index(header)
    # Files that were joined repeat their header.
    below = [row for row in rows[at + 1 :] if row[1] != rows[at][1]]
    return Table(f"{origin}, sheet {sheet.name}" if sheet.name else origin, header, below)


def _is_filled(cells: list[Any]) -> bool:
    return any(not isinstance(cell, str) or cell.strip() for cell in cells)
