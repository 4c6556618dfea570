"""Nothing that the release's workers left on their private topics is lost."""

import uuid

from kivonat.stream.client import Client
from kivonat.stream.cluster import Cluster
from tests.stream.harness import decision, eventually, flags, read, read_at_least, send
from tests.support import json_lines, kivonat

STAGES = ("segment", "filter", "embed", "rank", "check", "measure")  # those of the release


def count_in(topic, cluster):
    with Client(cluster) as client:
        return sum(map(len, client.read(topic)))


def test_decisions_and_withdrawals_on_every_private_topic(release, broker, start):
    cluster = Cluster(broker=broker, prefix=f"test-{uuid.uuid4().hex[:8]}", partitions=2)
    release.kivonat("topics", *flags(cluster))
    workers = {stage: start("worker", stage, *flags(cluster), env=release.environment) for stage in STAGES}
    waiting = STAGES[1:]
    finished = [decision("finished"), *(decision(f"gone-{stage}") for stage in waiting)]
    send(cluster.decisions, cluster, *finished)
    sent = len(read_at_least(len(finished), cluster.extracts, cluster))

    # The workers stop from the last to the first, so each pair gets one topic less far.
    for stage in reversed(waiting):
        assert workers[stage].stop() == 0
        send(cluster.decisions, cluster, decision(f"new-{stage}"), {"id": f"gone-{stage}", "withdrawn": True})
        sent += 2
        eventually(lambda stage=stage, sent=sent: count_in(cluster.input_of(stage), cluster) >= sent)
    assert workers["segment"].stop() == 0
    assert count_in(cluster.extracts, cluster) == len(finished)

    start("up", *flags(cluster), "--no-search")
    wanted = {"finished": "ok"}
    wanted |= {f"new-{stage}": "ok" for stage in waiting} | {
        f"gone-{stage}": "withdrawn" for stage in waiting
    }
    eventually(lambda: {row["id"]: row["status"] for row in read(cluster.extracts, cluster)} == wanted)
    shown = json_lines(kivonat("results", "--json", *flags(cluster)).stdout)
    assert {row["id"]: row["status"] for row in shown} == wanted
    assert all(row["sentences"] for row in shown if row["status"] == "ok")
    assert read(cluster.dead_letters, cluster) == []
