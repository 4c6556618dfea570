"""What aiokafka knows, but has no public call for."""

from typing import Any

from aiokafka.protocol.metadata import MetadataRequest


async def committed_offsets(consumer: Any) -> dict[Any, Any]:
    """Each assigned partition's committed offset with its metadata. `committed` gives the offset alone."""
    partitions = consumer.assignment()
    found = await consumer._coordinator.fetch_committed_offsets(list(partitions))
    return {tuple(partition): found.get(partition) for partition in partitions}


def group_error(consumer: Any) -> BaseException | None:
    """Why the consumer could not join its group. aiokafka raises that only at the next fetch."""
    return consumer._coordinator._pending_exception if consumer._coordinator else None


async def describe_topic(admin: Any, topic: str) -> Any:
    """`describe_topics` would let the broker create a missing topic, with the broker's own settings."""
    answer = await admin._send_request(MetadataRequest([topic], allow_auto_topic_creation=False))
    (found,) = answer.to_object()["topics"]
    return found
