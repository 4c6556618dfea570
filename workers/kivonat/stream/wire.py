"""Records and their headers."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

import msgspec

from kivonat.errors import Refused
from kivonat.messages import Origin
from kivonat.stream.cluster import MAX_RECORD_BYTES

ORIGIN_HEADER = "kivonat-origin-1"
_BATCH_OVERHEAD_BYTES = 128

Headers = list[tuple[str, bytes]]
Value = TypeVar("Value")


class Record(NamedTuple):
    """A record to send. With no partition, the key chooses it."""

    topic: str
    key: bytes | None
    value: bytes
    headers: Headers
    partition: int | None = None

    @property
    def size(self) -> int:
        """At most this many bytes, as Kafka counts them."""
        headers = sum(len(name) + len(value) for name, value in self.headers)
        return len(self.key or b"") + len(self.value) + headers + _BATCH_OVERHEAD_BYTES


def to_json(message: msgspec.Struct, limit: int = MAX_RECORD_BYTES) -> bytes:
    try:
        return within_limit(msgspec.json.encode(message), limit)
    except UnicodeEncodeError:
        raise Refused("unreadable", "the id or the text is not valid Unicode") from None


def within_limit(value: bytes, limit: int) -> bytes:
    if len(value) > limit:
        raise Refused("too_large", f"the record has {len(value):,} bytes; the limit is {limit:,}")
    return value


def header(name: str, value: msgspec.Struct) -> tuple[str, bytes]:
    return name, msgspec.json.encode(value)


def read_header(headers: Iterable[tuple[str, bytes]], name: str, kind: type[Value]) -> Value | None:
    try:
        return msgspec.json.decode(dict(headers).get(name) or b"null", type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None


def origin_at(record: Any) -> Origin:
    """The origin of an aiokafka record, or of the broker's answer to one."""
    return Origin(record.timestamp, record.topic, record.partition, record.offset)


def origin_header(origin: Origin) -> Headers:
    return [header(ORIGIN_HEADER, origin)]
