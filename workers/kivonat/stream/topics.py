"""Making, checking and deleting the topics."""

import asyncio
import logging
from dataclasses import replace
from typing import Any

from aiokafka import errors
from aiokafka.admin import NewTopic
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from kivonat.errors import SetupError
from kivonat.messages import STAGE_NAMES
from kivonat.stream import connections
from kivonat.stream.cluster import LOOPBACK, SMALLEST_RECORD_LIMIT, Cluster
from kivonat.stream.topic_settings import MAY_BE_INHERITED, breaches, settings_of

log = logging.getLogger("worker")  # the only log that a worker shows

_USUAL_COPIES = 3
_SET_ON_THE_TOPIC = 1  # Kafka's number for where a setting comes from
_SETTING_REFUSED = (errors.PolicyViolationError.errno, errors.InvalidConfigurationError.errno)


async def ensure_topics(cluster: Cluster) -> None:
    """Make the topics that are missing, and refuse a setting that breaks a promise. None is ever altered."""
    cluster.verify()
    async with connections.admin(cluster) as admin:
        partitions = await _partitions(admin, cluster.topics)
        if missing := [topic for topic in cluster.topics if topic not in partitions]:
            count = len(partitions.get(cluster.extracts, [])) or cluster.partitions
            await _create(admin, cluster, missing, count)
            while len(partitions := await _partitions(admin, cluster.topics)) < len(cluster.topics):
                await asyncio.sleep(0.05)
        entries = await _entries(admin, cluster.topics)
        brokers = (await admin.describe_cluster())["brokers"]
    # A broker that is down is not listed, so only a lone local Kafka is known to be meant for one copy.
    is_local = [broker["host"] for broker in brokers] == [LOOPBACK]
    _warn_of_few_copies(cluster.replication or (1 if is_local else _USUAL_COPIES), partitions, entries)
    _require_sound_settings(cluster, entries)
    last = cluster.input_of(STAGE_NAMES[-1])
    settled, results = (len(partitions[name]) for name in (last, cluster.extracts))
    if settled != results:
        raise SetupError(
            f"{last} has {settled} partitions and {cluster.extracts} has "
            f"{results}; versions can be settled only if the two are equal"
        )


async def ensure_ingest_topic(cluster: Cluster) -> None:
    """A publisher may have no right to any other topic, so the others are made only along with this one."""

    async def exists() -> bool:
        async with connections.admin(cluster) as admin:
            return bool(await _partitions(admin, [cluster.decisions]))

    if not await exists():
        try:
            await ensure_topics(cluster)
        except SetupError as error:
            if not await exists():
                raise SetupError(
                    f"there is no topic {cluster.decisions}, or this user may not write to it; {error}"
                ) from None


async def _create(admin: Any, cluster: Cluster, topics: list[str], partitions: int) -> None:
    copies = cluster.replication or min(_USUAL_COPIES, len((await admin.describe_cluster())["brokers"]))
    # Below the number of copies, or the loss of one broker would stop every write.
    in_sync = {"min.insync.replicas": "2" if copies > 2 else "1"}
    wanted = [
        NewTopic(name, partitions, copies, topic_configs=settings_of(cluster, name) | in_sync)
        for name in topics
    ]
    failures = [
        (topic, code, message)
        for topic, code, message in (await admin.create_topics(wanted)).topic_errors
        if code not in (0, errors.TopicAlreadyExistsError.errno)  # another worker may have been first
    ]
    if not failures:
        return
    topic, code, message = failures[0]
    if code not in _SETTING_REFUSED or cluster.max_record_bytes // 2 < SMALLEST_RECORD_LIMIT:
        raise SetupError(f"cannot create {topic}: {message or errors.for_code(code).__name__}")
    # A managed cluster caps the record limit, and has no way to ask for the cap.
    smaller = replace(cluster, max_record_bytes=cluster.max_record_bytes // 2)
    await _create(admin, smaller, [topic for topic, _, _ in failures], partitions)


def _require_sound_settings(cluster: Cluster, entries: dict[str, list[Any]]) -> None:
    if hidden := [topic for topic in cluster.topics if not entries.get(topic)]:
        log.warning("warning: cannot check the settings of %s; allow DescribeConfigs", ", ".join(hidden))
    faults = []
    for topic, found in entries.items():
        own = {name for name, _, _, source, *_ in found if source == _SET_ON_THE_TOPIC}
        for breach in breaches(cluster, topic, _values(found)):
            if breach.name in MAY_BE_INHERITED - own:
                log.warning("warning: %s", breach.describe(cluster))
            else:
                faults.append(breach.describe(cluster))
    if faults:
        raise SetupError("\n".join(faults))


def _warn_of_few_copies(wanted: int, partitions: dict[str, list[Any]], entries: dict[str, list[Any]]) -> None:
    copies = {
        topic: min(len(part["replicas"]) for part in parts) for topic, parts in sorted(partitions.items())
    }
    if few := [f"{topic} ({count})" for topic, count in copies.items() if count < wanted]:
        log.warning(
            f"warning: {wanted} copies are wanted, and these topics have fewer replicas: "
            f"{', '.join(few)}. If a broker was down when they were made, add replicas with "
            "kafka-reassign-partitions.sh; if fewer are enough, say so with --replication"
        )
    for topic, count in copies.items():
        in_sync = int(_values(entries.get(topic, [])).get("min.insync.replicas", 1))
        if 1 < count <= in_sync:
            log.warning(
                f"warning: {topic} has min.insync.replicas={in_sync} with {count} replicas, "
                f"so the loss of one broker stops its writes; set it to {count - 1}"
            )


async def _partitions(admin: Any, topics: list[str]) -> dict[str, list[Any]]:
    # Asking for a topic by name would create it, with the wrong settings, on many clusters.
    return {
        topic["topic"]: topic["partitions"]
        for topic in await admin.describe_topics()
        if topic["topic"] in topics and topic["partitions"]
    }


async def partition_counts(admin: Any, topics: list[str]) -> dict[str, int]:
    return {topic: len(partitions) for topic, partitions in (await _partitions(admin, topics)).items()}


async def _entries(admin: Any, topics: list[str]) -> dict[str, list[Any]]:
    """Kafka's description of each setting, by topic."""
    resources = [ConfigResource(ConfigResourceType.TOPIC, topic) for topic in topics]
    while True:
        found = [each for response in await admin.describe_configs(resources) for each in response.resources]
        # A broker may hear of a new topic a moment after another.
        if all(code != errors.UnknownTopicOrPartitionError.errno for code, *_ in found):
            break
        if len(await _partitions(admin, topics)) < len(topics):
            break
        await asyncio.sleep(0.05)
    return {topic: entries for _, _, _, topic, entries in found}


def _values(entries: list[Any]) -> dict[str, str]:
    return {name: value for name, value, *_ in entries if value is not None}


async def read_settings(cluster: Cluster, *topics: str) -> dict[str, dict[str, str]]:
    """The settings of these topics, or of all ours. They are empty where this user may not read them."""
    async with connections.admin(cluster) as admin:
        entries = await _entries(admin, list(topics) or cluster.topics)
    return {topic: _values(found) for topic, found in entries.items()}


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
