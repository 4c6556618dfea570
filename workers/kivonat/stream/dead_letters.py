"""Reading dead letters, and publishing their input again."""

from collections.abc import Iterator
from itertools import chain, filterfalse
from typing import Any

import msgspec
from aiokafka import TopicPartition

from kivonat.errors import Refused
from kivonat.messages import DeadLetter, Origin
from kivonat.stream import wire
from kivonat.stream.client import Client
from kivonat.stream.replay_marks import ReplayMarks


def records(client: Client, *, replayed_too: bool = False) -> Iterator[Any]:
    letters = chain.from_iterable(client.read(client.cluster.dead_letters))
    return letters if replayed_too else filterfalse(ReplayMarks(client).covers, letters)


def letter_in(record: Any) -> DeadLetter:
    try:
        return msgspec.json.decode(record.value or b"", type=DeadLetter)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise Refused("wrong_schema", "not a dead letter that this release can read") from None


def replay(client: Client) -> Iterator[tuple[Any, Refused | None]]:
    """Publish each waiting letter's input again. Yields each record, and why not if it could not be."""
    marks = ReplayMarks(client)
    marks.prepare_to_store()
    for record in records(client, replayed_too=True):
        marks.move_past(record)
        if marks.covers(record):
            continue
        try:
            letter = letter_in(record)
            value = _input_of(client, letter)
            # With its first origin, it cannot outrun a withdrawal that came in between.
            headers = wire.origin_header(letter.origin)
            client.send(wire.Record(client.cluster.decisions, record.key, value, headers))
        except Refused as refusal:
            yield record, refusal
        else:
            yield record, None
    client.flush()
    marks.store()


def _input_of(client: Client, letter: DeadLetter) -> bytes:
    if letter.input is not None:
        return letter.input.encode()
    return letter.input_base64 or _value_at(client, letter.origin)


def _value_at(client: Client, origin: Origin) -> bytes:
    batches = client.read_from({TopicPartition(origin.topic, origin.partition): origin.offset})
    first = next((record for batch in batches for record in batch), None)
    if first is None or first.offset != origin.offset or first.value is None:
        raise Refused("unreadable", "it holds no input, and there is none at its origin")
    return bytes(first.value)
