"""Editors' changes on their way to the results topic.

They go straight to the last worker, which holds each id's edit and applies it to every later result.
"""

from collections.abc import Iterable

import msgspec

from kivonat.errors import Refused
from kivonat.messages import STAGE_NAMES, Edit
from kivonat.stream.client import Client
from kivonat.stream.cluster import Cluster
from kivonat.stream.wire import Record

_HEADER = "kivonat-edit-1"


def send_edits(cluster: Cluster, edits: dict[str, Edit]) -> None:
    topic = cluster.input_of(STAGE_NAMES[-1])
    with Client(cluster) as client:
        for name, edit in edits.items():
            client.send(Record(topic, name.encode(), msgspec.json.encode(edit), [(_HEADER, b"")]))
        client.flush()


def is_edit(headers: Iterable[tuple[str, bytes]]) -> bool:
    return _HEADER in dict(headers)


def edit_in(value: bytes | None) -> Edit:
    try:
        return msgspec.json.decode(value or b"", type=Edit)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise Refused("wrong_schema", "not an edit that this release can read") from None
