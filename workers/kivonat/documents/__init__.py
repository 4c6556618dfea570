"""Files, folders and uploads to ingest messages. One format a file, each imported on use."""

from kivonat.documents.document import Item
from kivonat.documents.json_rows import Row
from kivonat.documents.reading import (
    Unread,
    parsed_rows,
    read_bytes,
    read_paths,
    read_rows,
    scan_paths,
    to_item,
)

__all__ = [
    "Item",
    "Row",
    "Unread",
    "parsed_rows",
    "read_bytes",
    "read_paths",
    "read_rows",
    "scan_paths",
    "to_item",
]
