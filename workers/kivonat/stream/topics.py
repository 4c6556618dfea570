"""The topics' settings, and making, checking and deleting them."""

import asyncio
from typing import Any

from aiokafka.admin import NewTopic
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType
from aiokafka.errors import TopicAlreadyExistsError, for_code

from kivonat.errors import SetupError
from kivonat.stream import connections
from kivonat.stream.cluster import MAX_RECORD_BYTES, STAGE_NAMES, Cluster

DAY_MS = 24 * 3600 * 1000


def settings_of(cluster: Cluster, topic: str, *, temporary: bool = False) -> dict[str, str]:
    # Only a closed segment is ever deleted or compacted, so segments close daily.
    settings: dict[str, object] = {"max.message.bytes": MAX_RECORD_BYTES, "segment.ms": DAY_MS}
    if topic == cluster.extracts and not temporary:
        settings |= {"cleanup.policy": "compact", "max.compaction.lag.ms": DAY_MS}
    else:
        days = 1 if temporary else 14 if topic == cluster.dead_letters else 7
        settings |= {"cleanup.policy": "delete", "retention.ms": days * DAY_MS}
    if topic == cluster.decisions:
        # One clock orders withdrawals against decisions, whatever the publishers' clocks say.
        settings["message.timestamp.type"] = "LogAppendTime"
    return {name: str(value) for name, value in settings.items()}


async def ensure_topics(cluster: Cluster, *, temporary: bool = False) -> None:
    """Make the topics that are missing. Those that exist are never altered."""
    cluster.verify()
    async with connections.admin(cluster) as admin:
        counts = await partition_counts(admin, cluster.topics)
        if missing := [topic for topic in cluster.topics if topic not in counts]:
            await _create(admin, cluster, missing, counts.get(cluster.extracts), temporary)
            while len(counts := await partition_counts(admin, cluster.topics)) < len(cluster.topics):
                await asyncio.sleep(0.05)
    settled = cluster.input_of(STAGE_NAMES[-1])
    if counts[settled] != counts[cluster.extracts]:
        raise SetupError(
            f"{settled} has {counts[settled]} partitions and {cluster.extracts} has "
            f"{counts[cluster.extracts]}; versions can be settled only if the two are equal"
        )


async def _create(
    admin: Any, cluster: Cluster, topics: list[str], partitions: int | None, temporary: bool
) -> None:
    copies = cluster.replication or min(3, len((await admin.describe_cluster())["brokers"]))
    in_sync = {"min.insync.replicas": str(min(2, copies))}
    wanted = [
        NewTopic(
            topic,
            partitions or cluster.partitions,
            copies,
            topic_configs=settings_of(cluster, topic, temporary=temporary) | in_sync,
        )
        for topic in topics
    ]
    for topic, code, message in (await admin.create_topics(wanted)).topic_errors:
        if code not in (0, TopicAlreadyExistsError.errno):  # another worker may have been first
            raise SetupError(f"cannot create {topic}: {message or for_code(code).__name__}")


async def partition_counts(admin: Any, topics: list[str]) -> dict[str, int]:
    # Asking for a topic by name would create it, with the wrong settings, on many clusters.
    return {
        topic["topic"]: len(topic["partitions"])
        for topic in await admin.describe_topics()
        if topic["topic"] in topics and topic["partitions"]
    }


async def read_settings(cluster: Cluster) -> dict[str, dict[str, str]]:
    """By topic. A topic whose settings this user may not read has none."""
    async with connections.admin(cluster) as admin:
        resources = [ConfigResource(ConfigResourceType.TOPIC, topic) for topic in cluster.topics]
        responses = await admin.describe_configs(resources)
    return {
        topic: {name: value for name, value, *_ in entries}
        for response in responses
        for _, _, _, topic, entries in response.resources
    }


async def differences(cluster: Cluster) -> list[str]:
    """Each setting of an existing topic that is not what Kivonat would have made it."""
    return [
        f"{topic} has {name}={found[name]}, not {value}"
        for topic, found in (await read_settings(cluster)).items()
        for name, value in settings_of(cluster, topic).items()
        if found.get(name, value) != value
    ]


async def delete_topics(cluster: Cluster) -> None:
    async with connections.admin(cluster) as admin:
        await admin.delete_topics(cluster.topics)
