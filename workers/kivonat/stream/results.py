"""Reading the results topic."""

from collections.abc import Iterator
from typing import Any

import msgspec

from kivonat.errors import Refused
from kivonat.messages import Result, Withdrawn
from kivonat.stream.client import Client


class _Status(msgspec.Struct):
    status: str


def read_results(client: Client, *, follow: bool) -> Iterator[tuple[str, Result | Withdrawn | Refused]]:
    """Each id's last result. Until compaction the topic also holds replaced and withdrawn text,
    so a first pass finds what is last, keeping only offsets."""
    topic = client.cluster.extracts
    last = {(record.partition, record.key): record.offset for batch in client.read(topic) for record in batch}
    for batch in client.read(topic, follow=follow):
        for record in batch:
            if record.offset >= last.get((record.partition, record.key), 0):
                yield place_of(record), _result_in(record.value or b"")


def place_of(record: Any) -> str:
    return f"{record.topic}/{record.partition}@{record.offset}"


def _result_in(value: bytes) -> Result | Withdrawn | Refused:
    try:
        if msgspec.json.decode(value, type=_Status).status == "withdrawn":
            return msgspec.json.decode(value, type=Withdrawn)
        return msgspec.json.decode(value, type=Result)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return Refused("wrong_schema", "not a result that this release can read")
