"""The records of a listing, from a spreadsheet or from JSON."""

from collections.abc import Iterable, Iterator

from kivonat.documents.columns import FILE_COLUMNS, Record, columns_of, ignoring
from kivonat.documents.json_rows import Row, row_of
from kivonat.documents.tables import tables_of
from kivonat.errors import Refused, Say

_NO_FILE_COLUMN = "no column is named `file`, `IndexId` or `EgyediAzonosito`, so the rows name no files"


def table_records(origin: str, data: bytes, say: Say) -> list[Record]:
    tables = tables_of(origin, data, [{column} for column in FILE_COLUMNS], say)
    if not tables:
        raise Refused("wrong_schema", _NO_FILE_COLUMN)
    return [record for table in tables for record in table.records(say)]


def json_records(origin: str, rows: Iterable[Row], say: Say) -> list[Record]:
    records = []
    ignored: dict[str, None] = {}
    for place, content in (row for each in rows for row in _unwrapped(each)):
        if isinstance(content, Refused):
            records.append(Record(place, {}, content))
            continue
        named = list(zip(columns_of(tuple(content)), content, strict=True))
        ignored |= {title: None for column, title in named if not column}
        records.append(Record(place, {column: content[title] for column, title in named if column}))
    if records and not any(record.values.keys() & {*FILE_COLUMNS} for record in records):
        raise records[0].fault or Refused("wrong_schema", _NO_FILE_COLUMN)
    if ignored:
        say(ignoring(origin, "column", ignored))
    return records


def _unwrapped(row: Row) -> Iterator[Row]:
    """The rows in a reply of the public collection. Any other row is itself."""
    origin, reply = row
    if isinstance(reply, Refused) or "List" not in reply:
        yield row
    elif reply.get("Success") is False or not isinstance(reply["List"], list | None):
        yield Row(
            origin, Refused("wrong_schema", "the reply is the collection's refusal; fetch the page again")
        )
    else:
        for number, each in enumerate(reply["List"] or [], 1):
            yield row_of(f"{origin}, item {number}", each)
