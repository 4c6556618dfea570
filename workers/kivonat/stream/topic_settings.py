"""The settings that a topic is made with, and those of an existing one that would break a promise."""

from collections.abc import Iterator
from typing import NamedTuple

from kivonat.stream.cluster import SMALLEST_RECORD_LIMIT, Cluster

DAY_MS = 24 * 3600 * 1000
_NO_COMPACTION_LAG = 2**63 - 1  # Kafka's default

# Kivonat's first release left these to the cluster, so its topics may have inherited any value.
MAY_BE_INHERITED = {"retention.bytes", "unclean.leader.election.enable"}


class Breach(NamedTuple):
    """A setting that breaks a promise."""

    topic: str
    name: str
    found: str
    harm: str
    cure: str

    def describe(self, cluster: Cluster) -> str:
        return (
            f"{self.topic} has {self.name}={self.found}, so {self.harm}. Fix: kafka-configs.sh "
            f"--bootstrap-server {cluster.servers[0]} --alter --topic {self.topic} "
            f"--add-config {self.name}={self.cure}"
        )


def settings_of(cluster: Cluster, topic: str) -> dict[str, str]:
    # Only a closed segment is ever deleted or compacted, so segments close daily.
    settings: dict[str, object] = {"max.message.bytes": cluster.max_record_bytes, "segment.ms": DAY_MS}
    if topic == cluster.extracts and not cluster.is_temporary:
        settings |= {"cleanup.policy": "compact", "max.compaction.lag.ms": DAY_MS}
    else:
        days = 1 if cluster.is_temporary else 14 if topic == cluster.dead_letters else 7
        settings |= {"cleanup.policy": "delete", "retention.ms": days * DAY_MS, "retention.bytes": -1}
    if topic == cluster.decisions:
        # One clock orders withdrawals against decisions, whatever the publishers' clocks say.
        settings["message.timestamp.type"] = "LogAppendTime"
    return {name: str(value) for name, value in settings.items()}


def breaches(cluster: Cluster, topic: str, found: dict[str, str]) -> list[Breach]:
    """A setting that Kafka does not show is taken to be ours."""
    ours = settings_of(cluster, topic)
    ours["unclean.leader.election.enable"] = "false"
    found = ours | found
    keeps_results = topic == cluster.extracts and not cluster.is_temporary
    harms = [*(_harms_to_results if keeps_results else _harms_to_a_queue)(found), *_harms_to_any(found)]
    if topic == cluster.decisions and found["message.timestamp.type"] != "LogAppendTime":
        harms.append(("message.timestamp.type", "a withdrawal is lost when a publisher's clock is ahead"))
    return [Breach(topic, name, found[name], harm, ours[name]) for name, harm in harms]


def _harms_to_results(found: dict[str, str]) -> Iterator[tuple[str, str]]:
    policy = found["cleanup.policy"]
    expires = any(int(found.get(name, -1)) >= 0 for name in ("retention.ms", "retention.bytes"))
    if "delete" in policy and expires:
        yield "cleanup.policy", "results and withdrawals would be erased"
    elif "compact" not in policy:
        yield "cleanup.policy", "withdrawn text would stay for ever"
    if int(found["max.compaction.lag.ms"]) == _NO_COMPACTION_LAG:
        yield "max.compaction.lag.ms", "withdrawn text could stay for ever"


def _harms_to_a_queue(found: dict[str, str]) -> Iterator[tuple[str, str]]:
    policy, retention = found["cleanup.policy"], int(found["retention.ms"])
    if "compact" in policy:
        yield "cleanup.policy", "an unread version, withdrawal or dead letter could be compacted away"
    elif "delete" not in policy:
        yield "cleanup.policy", "withdrawn text would stay for ever"
    if retention < 0:
        yield "retention.ms", "withdrawn text would stay for ever"
    elif retention < DAY_MS:
        yield "retention.ms", "a record that waits for less than a day could be erased unread"
    if int(found["retention.bytes"]) >= 0:
        yield "retention.bytes", "a backlog could be erased unread"


def _harms_to_any(found: dict[str, str]) -> Iterator[tuple[str, str]]:
    if int(found["max.message.bytes"]) < SMALLEST_RECORD_LIMIT:
        yield "max.message.bytes", "Kafka would reject whole batches of ordinary decisions"
    if found["unclean.leader.election.enable"] == "true":
        yield "unclean.leader.election.enable", "a change of leader could lose acknowledged records"
