"""Yes and no, as a spreadsheet in any of the languages writes them."""

from functools import cache

from msgspec import Struct

from kivonat.languages.folders import FOLDERS, has_table, read_table


class _Cells(Struct):
    yes: list[str]
    no: list[str]


def yes_or_no(cell: str) -> bool | None:
    return _meanings().get(cell.casefold())


@cache
def _meanings() -> dict[str, bool]:
    tables = [read_table(language, "cells", _Cells) for language in FOLDERS if has_table(language, "cells")]
    return {word: word in table.yes for table in tables for word in table.yes + table.no}
