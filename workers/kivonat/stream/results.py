"""Reading the results topic."""

from collections.abc import Iterator
from datetime import datetime
from itertools import chain
from typing import Any

import msgspec

from kivonat.errors import Refused, SetupError
from kivonat.messages import Result, Withdrawn
from kivonat.stream.client import Client
from kivonat.stream.reading import starts_at
from kivonat.stream.versions import STANDING_HEADER, Standing
from kivonat.stream.wire import read_header

# A worker that has just lost its partition may still write a version that an earlier record outranks.
_LATE_WRITE_MS = 3_600_000


class _Status(msgspec.Struct):
    status: str
    format: int = 1


def standing_records(client: Client, *, follow: bool, since: datetime | None = None) -> Iterator[Any]:
    """Each id's highest result. Until compaction the topic also holds replaced and withdrawn text,
    so a first pass finds what stands, keeping only offsets."""
    earliest = round(since.timestamp() * 1000) if since else 0
    starts = client.call(starts_at(client.cluster, client.cluster.extracts, earliest - _LATE_WRITE_MS))
    best: dict[bytes, tuple[tuple[int, bool], int]] = {}
    for reading in (client.read_from(starts), shown := client.read_from(starts, follow=follow)):
        for record in chain.from_iterable(reading):
            standing = standing_of(record)
            place = standing.rank if standing else (0, False), record.offset
            if place >= best.setdefault(record.key, place):
                best[record.key] = place
                if reading is shown and record.timestamp >= earliest:
                    yield record


def standing_of(record: Any) -> Standing | None:
    return read_header(record.headers, STANDING_HEADER, Standing)


def place_of(record: Any) -> str:
    return f"{record.topic}/{record.partition}@{record.offset}"


def result_in(value: bytes) -> Result | Withdrawn | Refused:
    try:
        head = msgspec.json.decode(value, type=_Status)
        if head.format > 1:
            raise SetupError(f"a result has format {head.format}; this release reads format 1")
        if head.status == "withdrawn":
            return msgspec.json.decode(value, type=Withdrawn)
        return msgspec.json.decode(value, type=Result)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return Refused("wrong_schema", "not a result that this release can read")
