"""How far the dead letters have been replayed. A topic holds that, since a group's offsets expire."""

import asyncio
from typing import Any

import msgspec
from aiokafka.admin import NewTopic
from aiokafka.errors import TopicAlreadyExistsError, TopicAuthorizationFailedError, for_code

from kivonat.errors import SetupError
from kivonat.stream import connections, wire
from kivonat.stream.adapter.aiokafka_internals import describe_topic
from kivonat.stream.client import Client
from kivonat.stream.cluster import Cluster
from kivonat.stream.reading import partitions_of


class _Mark(msgspec.Struct):
    """The last letter replayed from a partition. Its time tells it from a letter of a topic made anew."""

    partition: int
    offset: int
    timestamp: int


class ReplayMarks:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._topic = f"{client.cluster.prefix}.replayed"
        self._committed = client.call(_committed_offsets(client.cluster))
        self._has_topic = bool(client.call(_replicas_of(client.cluster, self._topic)))
        batches = client.read(self._topic) if self._has_topic else ()
        self._stored = {mark.partition: mark for batch in batches for mark in map(self._mark_in, batch)}
        self._moved: dict[int, _Mark] = {}

    def covers(self, record: Any) -> bool:
        mark = self._stored.get(record.partition)
        is_marked = mark and record.offset <= mark.offset and record.timestamp <= mark.timestamp
        return bool(is_marked or record.offset < self._committed.get(record.partition, 0))

    def prepare_to_store(self) -> None:
        """Try a write first, so that a missing right shows before any letter is replayed."""
        if not self._has_topic:
            self._client.call(_create(self._client.cluster, self._topic))
        self._send(self._stored.get(0, _Mark(0, -1, 0)))
        self._client.flush()

    def move_past(self, record: Any) -> None:
        # Workers' clocks differ, so the last letter need not be the latest.
        earlier = self._moved.get(record.partition)
        latest = max(record.timestamp, earlier.timestamp if earlier else 0)
        self._moved[record.partition] = _Mark(record.partition, record.offset, latest)

    def store(self) -> None:
        for mark in self._moved.values():
            self._send(mark)
        self._client.flush()

    def _send(self, mark: _Mark) -> None:
        self._client.send(wire.Record(self._topic, str(mark.partition).encode(), wire.to_json(mark), []))

    def _mark_in(self, record: Any) -> _Mark:
        try:
            return msgspec.json.decode(record.value or b"", type=_Mark)
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise SetupError(f"{self._topic}@{record.offset} is not a mark that `replay` wrote") from None


async def _committed_offsets(cluster: Cluster) -> dict[int, int]:
    """The marks of release 0.1.0, which kept them as a consumer group's offsets."""
    partitions = await partitions_of(cluster, cluster.dead_letters)
    async with connections.consumer(cluster, cluster.group_of("replay")) as consumer:
        consumer.assign(partitions)
        return {each.partition: await consumer.committed(each) or 0 for each in partitions}


async def _replicas_of(cluster: Cluster, topic: str) -> int:
    """How many copies the topic has, or 0 if it is missing. A listing would hide a forbidden one too."""
    async with connections.admin(cluster) as admin:
        found = await describe_topic(admin, topic)
        if found["error_code"] == TopicAuthorizationFailedError.errno:
            raise TopicAuthorizationFailedError(topic)
    return max((len(partition["replicas"]) for partition in found["partitions"]), default=0)


async def _create(cluster: Cluster, topic: str) -> None:
    copies = await _replicas_of(cluster, cluster.dead_letters)
    settings = {"cleanup.policy": "compact", "min.insync.replicas": str(max(1, copies - 1))}
    async with connections.admin(cluster) as admin:
        answer = await admin.create_topics([NewTopic(topic, 1, copies, topic_configs=settings)])
    for _, code, message in answer.topic_errors:
        if code not in (0, TopicAlreadyExistsError.errno):
            raise SetupError(f"cannot create {topic}: {message or for_code(code).__name__}")
    while not await _replicas_of(cluster, topic):
        await asyncio.sleep(0.05)
