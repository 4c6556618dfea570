import re
from dataclasses import replace

import pytest

from kivonat.errors import SetupError
from kivonat.stream.client import Client
from kivonat.stream.topic_settings import settings_of
from kivonat.stream.topics import ensure_topics
from tests.stream.harness import alter, eventually, flags
from tests.support import kivonat

BREACHES = [
    ("decisions", "message.timestamp.type", "CreateTime"),
    ("decisions", "cleanup.policy", "compact"),
    ("decisions", "retention.ms", "-1"),
    ("to-filter", "cleanup.policy", "compact,delete"),
    ("to-embed", "retention.ms", "60000"),
    ("to-rank", "retention.bytes", "1000000"),
    ("to-check", "max.message.bytes", "500000"),
    ("to-measure", "unclean.leader.election.enable", "true"),
    ("dead-letters", "cleanup.policy", "compact"),
    ("extracts", "cleanup.policy", "delete"),
    ("extracts", "cleanup.policy", "compact,delete"),
    ("extracts", "max.compaction.lag.ms", str(2**63 - 1)),
]


def complaint(cluster):
    try:
        with Client(cluster) as client:
            client.call(ensure_topics(cluster))
    except SetupError as error:
        return str(error)
    return ""


def test_each_setting_that_breaks_a_promise_is_named_with_a_fix_that_works(cluster):
    for suffix, name, value in BREACHES:
        topic = f"{cluster.prefix}.{suffix}"
        alter(cluster, topic, settings_of(cluster, topic) | {name: value})
        said = eventually(lambda: complaint(cluster), 10)
        assert said.startswith(f"{topic} has {name}={value}, so ")
        fix = re.fullmatch(rf".* --alter --topic {topic} --add-config (\S+)=(\S+)", said)
        alter(cluster, topic, settings_of(cluster, topic) | {name: value} | {fix[1]: fix[2]})
        eventually(lambda: not complaint(cluster), 10)


def test_a_worker_stops_on_kafkas_defaults_and_a_withdrawal_is_still_taken(cluster):
    for topic in cluster.topics:
        alter(cluster, topic, {})
    done = kivonat("worker", "segment", *flags(cluster))
    assert done.returncode == 2
    assert re.findall(r"--add-config (\S+)", done.stderr).count("cleanup.policy=compact") == 1
    assert "--add-config message.timestamp.type=LogAppendTime" in done.stderr
    assert "Sent 1 " in kivonat("withdraw", "a", "--no-check", *flags(cluster)).stderr


def test_other_choices_are_the_operators(cluster):
    alter(cluster, cluster.dead_letters, {"retention.ms": 30 * 24 * 3600 * 1000})
    for_ever = {"cleanup.policy": "compact,delete", "retention.ms": -1}
    alter(cluster, cluster.extracts, settings_of(cluster, cluster.extracts) | for_ever)
    done = kivonat("topics", *flags(cluster))
    assert (done.returncode, done.stderr.count("retention.ms=2592000000, not")) == (0, 1)


def test_fewer_copies_than_wanted_are_a_warning(cluster):
    assert kivonat("topics", *flags(cluster)).stderr == ""
    done = kivonat("topics", "--replication", 3, *flags(cluster))
    assert done.returncode == 0
    assert "3 copies are wanted" in done.stderr
    assert f"{cluster.extracts} (1)" in done.stderr


@pytest.mark.parametrize("limit", [999_999, 2**26 + 1])
def test_the_record_limit_has_bounds(cluster, limit):
    assert "--max-record-bytes" in complaint(replace(cluster, max_record_bytes=limit))
