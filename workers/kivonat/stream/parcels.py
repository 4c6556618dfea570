"""The value on a private topic. A withdrawal takes the same road as a decision, to keep their order."""

from typing import Any

import msgspec
import orjson
from msgspec import Raw, Struct, msgpack

from kivonat.errors import Refused, SetupError
from kivonat.messages import Decision, StageName, Withdrawal, parse_input
from kivonat.messages.internal import Source
from kivonat.stages.dossier import Dossier
from kivonat.stages.pipeline import STAGES
from kivonat.stream.wire import within_limit

# Raise it with any change to what the stages make. A parcel of an older format is then made again.
FORMAT = 2

Parcel = Dossier | Withdrawal


class _Packed(Struct):
    format: int
    made: dict[str, Raw] = {}  # by stage
    seconds: dict[str, float] = {}
    withdrawal: Withdrawal | None = None


class _Begun(Struct):
    decision: Decision


class _Older(Struct):
    """Just enough of any format to start again from the decision."""

    format: int
    made: dict[str, Raw] = {}
    work: _Begun | None = None  # in format 1
    withdrawal: Withdrawal | None = None


def input_of(parcel: Parcel) -> Decision | Withdrawal:
    if isinstance(parcel, Withdrawal):
        return parcel
    return parcel[Source].decision if Source in parcel.by_type else parcel[Decision]


def parse_ingest(key: bytes | None, value: bytes | None) -> Parcel:
    try:
        row = orjson.loads(value) if value is not None else {"id": (key or b"").decode(), "withdrawn": True}
    except orjson.JSONDecodeError as error:
        raise Refused("not_json", f"the value is not UTF-8 JSON (at character {error.pos})") from None
    except UnicodeDecodeError:
        raise Refused("wrong_schema", "the key of a null value must be an id in UTF-8") from None
    content = parse_input(row)
    return Dossier.of(content) if isinstance(content, Decision) else content


def pack(parcel: Parcel, limit: int, arrived: bytes | None = None) -> bytes:
    """What earlier stages made goes on as it `arrived`, byte for byte, so no field of it can be dropped."""
    if isinstance(parcel, Withdrawal):
        return within_limit(msgpack.encode(_Packed(FORMAT, withdrawal=parcel)), limit)
    before = msgpack.decode(arrived, type=_Older) if arrived else None
    kept = before.made if before and before.format == FORMAT else {}
    made = {
        str(name): kept.get(name) or Raw(msgpack.encode(parcel[STAGES[name].makes]))
        for name in parcel.seconds
    }
    seconds = {str(name): taken for name, taken in parcel.seconds.items()}
    return within_limit(msgpack.encode(_Packed(FORMAT, made, seconds)), limit)


def unpack(value: bytes | None, *, is_last: bool = True) -> Parcel:
    """The last stage passes nothing on as it came, so it must know every field."""
    try:
        parcel = _unpack(value or b"", is_last)
    except (msgspec.DecodeError, UnicodeDecodeError):
        parcel = None
    if not parcel:
        raise Refused("wrong_schema", "no stage wrote this record; publish to the ingest topic")
    return parcel


def _unpack(value: bytes, is_last: bool) -> Parcel | None:
    older = msgpack.decode(value, type=_Older)
    if older.format > FORMAT:
        raise SetupError(f"the stage before writes format {older.format}; this release reads {FORMAT}")
    if older.format < FORMAT:
        first = next(iter(older.made.values()), None)
        begun = msgpack.decode(first, type=_Begun) if first else older.work
        return Dossier.of(begun.decision) if begun else older.withdrawal
    packed: _Packed = _decode_whole(value, _Packed, "the record")
    if unknown := packed.made.keys() - STAGES.keys():
        raise SetupError(f"the record has passed stages that this release lacks: {', '.join(unknown)}")
    names: list[StageName] = [name for name in STAGES if name in packed.made]
    by_type = {}
    for name in names:
        data, kind = packed.made[name], STAGES[name].makes
        by_type[kind] = (
            _decode_whole(data, kind, f"what `{name}` made") if is_last else msgpack.decode(data, type=kind)
        )
    seconds = {name: packed.seconds.get(name, 0.0) for name in names}
    return Dossier(by_type, seconds) if Source in by_type else packed.withdrawal


def _decode_whole(data: bytes | Raw, kind: type, what: str) -> Any:
    """Decoding passes over unknown fields at any depth, so see that nothing is missing afterwards."""
    value: Any = msgpack.decode(data, type=kind)
    again = msgpack.encode(value)
    if len(again) != len(data) and msgpack.decode(again) != msgpack.decode(data):
        raise SetupError(f"{what} has other fields than this release knows; run one release on every worker")
    return value
