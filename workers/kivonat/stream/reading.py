"""Reading a topic with no consumer group to join."""

from collections.abc import AsyncGenerator
from typing import Any

from aiokafka import TopicPartition

from kivonat.errors import SetupError
from kivonat.stream import connections
from kivonat.stream.cluster import Cluster
from kivonat.stream.topics import partition_counts


async def partitions_of(cluster: Cluster, *topics: str) -> list[Any]:
    async with connections.admin(cluster) as admin:
        counts = await partition_counts(admin, list(topics))
    for topic in topics:
        if topic not in counts:
            raise SetupError(
                f"there is no topic {topic} that this user may see; check --prefix, or run `kivonat topics`"
            )
    return [TopicPartition(topic, number) for topic in topics for number in range(counts[topic])]


async def ends_of(cluster: Cluster, *topics: str) -> dict[Any, int]:
    partitions = await partitions_of(cluster, *topics)
    async with connections.consumer(cluster) as consumer:
        return dict(await consumer.end_offsets(partitions))


async def starts_at(cluster: Cluster, topic: str, milliseconds: int) -> dict[Any, int]:
    """Each partition's first offset at or after this time, or else its end."""
    partitions = await partitions_of(cluster, topic)
    async with connections.consumer(cluster) as consumer:
        ends = await consumer.end_offsets(partitions)  # first, so that nothing written meanwhile is skipped
        found = await consumer.offsets_for_times(dict.fromkeys(partitions, max(0, milliseconds)))
    return {part: found[part].offset if found[part] else ends[part] for part in partitions}


async def batches(
    cluster: Cluster, starts: dict[Any, int], *, follow: bool = False, ends: dict[Any, int] | None = None
) -> AsyncGenerator[list[Any], None]:
    """Records from these offsets to `ends`, the present ends, or for ever. An idle batch is empty."""
    async with connections.consumer(cluster) as consumer:
        consumer.assign(list(starts))
        for partition, offset in starts.items():
            if offset:
                consumer.seek(partition, offset)
        ends = {part: ends[part] for part in starts} if ends else await consumer.end_offsets(list(starts))
        while follow or any([await consumer.position(part) < end for part, end in ends.items()]):
            fetched = await consumer.getmany(timeout_ms=200)
            yield [
                record
                for partition, records in fetched.items()
                for record in records
                if follow or record.offset < ends[partition]
            ]
