"""Files that hold a decision a row."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from kivonat.documents.columns import FILE_COLUMNS, Record, column_named
from kivonat.documents.document import Item
from kivonat.documents.fields import message_of
from kivonat.documents.json_rows import Row
from kivonat.documents.markup import markup_of
from kivonat.documents.tables import tables_of
from kivonat.errors import Refused, Say
from kivonat.messages import Decision, Withdrawal, parse_input

_A_LISTING = "this is a listing, not a decision; name it with --listing, and give the folder of its files"
_CHOSEN_ANEW = (
    "its `sentences` and `brief` are not taken, since each card is made anew; "
    "to correct one, use the editors' page or POST /api/edits"
)
_NO_DECISIONS = (
    "the file is a spreadsheet, with no columns `id` and `text`; if it describes the other files, "
    "name it with --listing"
)


def json_items(origin: str, rows: Iterable[Row], default_version: int, say: Say) -> Iterator[Item]:
    is_a_listing = has_sentences = False
    for place, content in rows:
        if not has_sentences and isinstance(content, dict) and content.get("sentences") and "text" in content:
            has_sentences = True
            say(f"{origin}: {_CHOSEN_ANEW}")
        try:
            yield Item(
                place, content if isinstance(content, Refused) else message_in(content, default_version)
            )
        except Refused as refusal:
            if refusal.message != _A_LISTING:
                yield Item(place, refusal)
            elif not is_a_listing:  # once is enough
                is_a_listing = True
                yield Item(origin, refusal)


def message_in(row: dict[str, Any], default_version: int = 1) -> Decision | Withdrawal:
    try:
        message = parse_input(row, default_version)
    except Refused:
        if "text" not in row and ("List" in row or any(column_named(key) in FILE_COLUMNS for key in row)):
            raise Refused("not_a_decision", _A_LISTING) from None
        raise
    return _without_markup(message)


def _without_markup(message: Decision | Withdrawal) -> Decision | Withdrawal:
    """A website's database holds its decisions as HTML, and exports them so."""
    if not isinstance(message, Decision) or markup_of(message.text) != "html":
        return message

    from kivonat.documents.html import text_of_markup

    return replace(message, text=text_of_markup(message.text))


def table_items(origin: str, data: bytes, default_version: int, say: Say) -> Iterator[Item]:
    if not data.strip():
        raise Refused("not_a_decision", "the file is empty")
    tables = tables_of(origin, data, [{"id", "text"}, {"EgyediAzonosito", "text"}], say)
    if not tables:
        raise Refused("not_a_decision", _NO_DECISIONS)
    if not any(table.rows for table in tables):
        raise Refused("not_a_decision", "the table has no rows under its header")
    for record in (record for table in tables for record in table.records(say, unused=("file", "IndexId"))):
        item = item_of(record, default_version)
        if isinstance(item.content, Decision) and not has_a_text(record):
            # More often a total or a note under the table than a decision.
            item = Item(record.origin, Refused("wrong_schema", "the row has no text"))
        yield item


def item_of(record: Record, default_version: int, default_id: str | None = None) -> Item:
    try:
        if record.fault:
            return Item(record.origin, record.fault)
        return Item(record.origin, _without_markup(message_of(record.values, default_version, default_id)))
    except Refused as refusal:
        return Item(record.origin, refusal)


def has_a_text(record: Record) -> bool:
    """An empty one counts beside a headnote, since some records hold only a principle."""
    return bool(record.values.get("text") or ("text" in record.values and record.values.get("headnote")))
