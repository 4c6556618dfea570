"""What the indexer is given: rows of a file and records of the results topic, readable or not."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from aiokafka import ConsumerRecord

from kivonat.errors import Refused, SetupError
from kivonat.messages import Edit, Id, Result, Version, Withdrawal, Withdrawn
from kivonat.search.backend import Backend, Rank
from kivonat.stream.results import result_in
from kivonat.stream.versions import STANDING_HEADER, Standing
from kivonat.stream.wire import read_header

_RESULTS_AT_ONCE = 200


@dataclass(frozen=True)
class Unreadable:
    """A record that is no result, with what can still be told of it."""

    refusal: Refused
    id: str | None = None
    rank: Rank | None = None


Record = Result | Withdrawn | Unreadable


def read_result(value: bytes) -> Result | Withdrawn | Refused:
    """Never raises: a newer format, too, is the fault of this record alone."""
    try:
        return result_in(value)
    except SetupError as error:
        return Refused("wrong_schema", str(error))
    except Exception as error:
        return Refused("wrong_schema", f"not a result that this release can read ({type(error).__name__})")


class _WithEdit(msgspec.Struct):
    edit: Edit | None = None


def edits_in(index: Backend, ids: Sequence[str]) -> dict[str, Edit]:
    edits = {}
    for at in range(0, len(ids), _RESULTS_AT_ONCE):
        for name, stored in index.stored(ids[at : at + _RESULTS_AT_ONCE]).items():
            with suppress(msgspec.DecodeError, UnicodeDecodeError):
                if b'"edit":' in stored and (edit := msgspec.json.decode(stored, type=_WithEdit).edit):
                    edits[name] = edit
    return edits


def from_topic(record: ConsumerRecord) -> Record:
    found = read_result(record.value or b"")
    if not isinstance(found, Refused):
        return found
    name = version = None
    with suppress(UnicodeError):
        name = (record.key or b"").decode()
    with suppress(Exception):
        standing = read_header(record.headers, STANDING_HEADER, Standing)
        version = standing.version if standing else msgspec.json.decode(record.value)["version"]
    return unreadable(found, name, version)


def from_row(row: dict[str, Any] | Refused) -> Record:
    if isinstance(row, Refused):
        return Unreadable(row)
    try:
        if row.get("status") == "withdrawn":
            return msgspec.convert(row, Withdrawn)
        if row.get("withdrawn") is True:
            return msgspec.convert(row, Withdrawal).marker(highest_seen=0)
        return msgspec.convert(row, Result)
    except (msgspec.ValidationError, UnicodeError) as error:
        refusal = Refused("wrong_schema", f"not a result, such as `extract --json` prints: {error}")
    # A file of decisions, given by mistake, must not take their results out of the index.
    is_meant_as_result = "status" in row and ("format" in row or "sentences" in row)
    return unreadable(refusal, row.get("id") if is_meant_as_result else None, row.get("version"))


def unreadable(refusal: Refused, name: object, version: object) -> Unreadable:
    number = _valid(version, Version)
    return Unreadable(refusal, _valid(name, Id), None if number is None else (number, False))


def _valid(value: object, kind: Any) -> Any:
    with suppress(ValueError, RecursionError, msgspec.MsgspecError):
        return msgspec.json.decode(msgspec.json.encode(value), type=kind)
    return None
