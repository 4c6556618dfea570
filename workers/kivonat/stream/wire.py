"""Records, and the bytes of what passes between stages."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

import msgspec
import orjson

from kivonat.errors import Refused, SetupError
from kivonat.messages import Decision, Origin, Withdrawal, Work, parse_input
from kivonat.stream.cluster import MAX_RECORD_BYTES

FORMAT = 1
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


class Parcel(msgspec.Struct):
    """The value on a private topic. A withdrawal takes the same road as a decision, to keep their order."""

    format: int
    work: Work | None = None
    withdrawal: Withdrawal | None = None

    @property
    def input(self) -> Decision | Withdrawal:
        content = self.work.as_published() if self.work else self.withdrawal
        assert content
        return content


class _Versioned(msgspec.Struct):
    format: int


_parcels = msgspec.msgpack.Decoder(Parcel)
_formats = msgspec.msgpack.Decoder(_Versioned)


def parse_ingest(key: bytes | None, value: bytes | None) -> Parcel:
    try:
        row = orjson.loads(value) if value is not None else {"id": (key or b"").decode(), "withdrawn": True}
    except orjson.JSONDecodeError as error:
        raise Refused("not_json", f"the value is not UTF-8 JSON (at character {error.pos})") from None
    except UnicodeDecodeError:
        raise Refused("wrong_schema", "the key of a null value must be an id in UTF-8") from None
    content = parse_input(row)
    if isinstance(content, Decision):
        return Parcel(FORMAT, work=Work(content))
    return Parcel(FORMAT, withdrawal=content)


def unpack(value: bytes | None) -> Parcel:
    try:
        if (found := _formats.decode(value or b"").format) != FORMAT:
            raise SetupError(f"the stage before writes format {found}; this release reads {FORMAT}")
        parcel = _parcels.decode(value or b"")
    except (msgspec.DecodeError, UnicodeDecodeError):
        parcel = Parcel(FORMAT)
    if not parcel.work and not parcel.withdrawal:
        raise Refused("wrong_schema", "no stage wrote this record; publish to the ingest topic")
    return parcel


def pack(parcel: Parcel, limit: int) -> bytes:
    return _within_limit(msgspec.msgpack.encode(parcel), limit)


def to_json(message: msgspec.Struct, limit: int = MAX_RECORD_BYTES) -> bytes:
    try:
        return _within_limit(msgspec.json.encode(message), limit)
    except UnicodeEncodeError:
        raise Refused("unreadable", "the id or the text is not valid Unicode") from None


def _within_limit(value: bytes, limit: int) -> bytes:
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
    """Of an aiokafka record, or of the broker's answer to one."""
    return Origin(record.timestamp, record.topic, record.partition, record.offset)


def origin_header(origin: Origin) -> Headers:
    return [header(ORIGIN_HEADER, origin)]
