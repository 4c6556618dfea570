"""Reading dead letters, and publishing their input again. A consumer group marks how far that has got."""

from collections.abc import Iterator
from typing import Any

import msgspec
from aiokafka import TopicPartition

from kivonat.errors import Refused
from kivonat.messages import DeadLetter, Origin
from kivonat.stream import connections, wire
from kivonat.stream.client import Client
from kivonat.stream.cluster import Cluster
from kivonat.stream.reading import partitions_of

_READER = "replay"


def records(client: Client, *, replayed_too: bool = False) -> Iterator[Any]:
    topic = client.cluster.dead_letters
    batches = client.read(topic) if replayed_too else client.read_from(client.call(_marks(client.cluster)))
    for batch in batches:
        yield from batch


def letter_in(record: Any) -> DeadLetter:
    try:
        return msgspec.json.decode(record.value or b"", type=DeadLetter)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise Refused("wrong_schema", "not a dead letter that this release can read") from None


def replay(client: Client) -> Iterator[tuple[Any, Refused | None]]:
    """Publish each waiting letter's input again. Yields each record, and why not if it could not be."""
    marks = {}
    for record in records(client):
        marks[TopicPartition(record.topic, record.partition)] = record.offset + 1
        try:
            letter = letter_in(record)
            value = _input_of(client, letter)
        except Refused as refusal:
            yield record, refusal
            continue
        # With its first origin, it cannot outrun a withdrawal that came in between.
        client.send(
            wire.Record(client.cluster.decisions, record.key, value, wire.origin_header(letter.origin))
        )
        yield record, None
    client.flush()
    if marks:
        client.call(_move_marks(client.cluster, marks))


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


async def _marks(cluster: Cluster) -> dict[Any, int]:
    partitions = await partitions_of(cluster, cluster.dead_letters)
    async with connections.consumer(cluster, cluster.group_of(_READER)) as consumer:
        consumer.assign(partitions)
        return {partition: await consumer.committed(partition) or 0 for partition in partitions}


async def _move_marks(cluster: Cluster, marks: dict[Any, int]) -> None:
    async with connections.consumer(cluster, cluster.group_of(_READER)) as consumer:
        consumer.assign(list(marks))
        await consumer.commit(marks)
