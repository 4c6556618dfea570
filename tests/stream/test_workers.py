import re
from urllib.request import urlopen

import msgspec

from kivonat.messages import Decision
from kivonat.messages.internal import Reading
from kivonat.stages.dossier import Dossier
from kivonat.stages.pipeline import advance
from kivonat.stages.setup import Setup
from kivonat.stream import parcels
from kivonat.stream.client import Client
from tests.stream.harness import alter, decision, eventually, flags, read, read_at_least, send
from tests.support import json_lines, kivonat, write_rows


def test_versions_and_withdrawals_hold_across_a_restart(cluster, start, tmp_path):
    system = start("up", *flags(cluster))
    path = write_rows(tmp_path / "rows.jsonl", [decision("a", 2), decision("a", 1), decision("b")])
    assert kivonat("publish", path, *flags(cluster)).returncode == 0
    assert kivonat("withdraw", "b", *flags(cluster)).returncode == 0
    read_at_least(3, cluster.extracts, cluster)

    system.wait_for("metrics at", 6)
    page = urlopen(re.search(r"measure: metrics at (http://127.0.0.1:\S+)", system.output)[1]).read().decode()
    assert 'kivonat_messages_total{fate="superseded",stage="measure"} 1.0' in page
    assert "kivonat_coverage_cosine_count 2.0" in page
    assert system.stop() == 0

    start("up", *flags(cluster))
    # Another client: no key, and its own choice of partition.
    late = [
        decision("a", 1),
        decision("b", 1),
        decision("a", 3),
        {"id": "b", "version": 2, "withdrawn": True},
    ]
    send(cluster.decisions, cluster, *late, partition=1)
    history = [
        (row["id"], row["version"], row["status"]) for row in read_at_least(5, cluster.extracts, cluster)
    ]
    assert sorted(history) == [
        ("a", 2, "ok"),
        ("a", 3, "ok"),
        ("b", 1, "ok"),
        ("b", 1, "withdrawn"),
        ("b", 2, "withdrawn"),
    ]
    shown = json_lines(kivonat("results", "--json", *flags(cluster)).stdout)
    assert sorted((row["id"], row["version"], "text" in row) for row in shown) == [
        ("a", 3, True),
        ("b", 2, False),
    ]


def test_bad_messages_become_dead_letters_and_block_nothing(cluster, start):
    start("up", *flags(cluster))
    bad = [b"\xff\x00", b"[1]", decision("x", language="fi")]
    send(cluster.decisions, cluster, *bad, decision("good"), key=b"k")
    send(cluster.input_of("rank"), cluster, b"stray", key=b"k")
    dossier = advance(Dossier.of(Decision(**decision("broken"))), "filter", Setup())
    broken = dossier.adding(msgspec.structs.replace(dossier[Reading], candidates=[7000]), "filter", 0)
    send(cluster.input_of("embed"), cluster, parcels.pack(broken, 10**6), key=b"k")
    assert [row["id"] for row in read_at_least(1, cluster.extracts, cluster)] == ["good"]
    read_at_least(5, cluster.dead_letters, cluster)

    letters = json_lines(kivonat("dead-letters", "list", "--json", *flags(cluster)).stdout)
    assert sorted((letter["stage"], letter["cause"], letter["origin"]["offset"]) for letter in letters) == [
        ("embed", "stage_failed", 0),
        ("rank", "wrong_schema", 0),
        ("segment", "not_json", 0),
        ("segment", "unsupported_language", 2),
        ("segment", "wrong_schema", 1),
    ]
    assert "Replayed 5" in kivonat("dead-letters", "replay", *flags(cluster)).stderr
    assert {row["id"] for row in read_at_least(2, cluster.extracts, cluster)} == {"good", "broken"}
    read_at_least(9, cluster.dead_letters, cluster)
    assert len(kivonat("dead-letters", "list", *flags(cluster)).stdout.splitlines()) == 4


def test_a_rejected_send_stops_the_worker_and_loses_nothing(cluster, start):
    output = cluster.output_of("segment")
    worker = start("worker", "segment", *flags(cluster)).wait_for("reading")
    alter(cluster, output, {"max.message.bytes": 100})
    assert "max.message.bytes=100," in kivonat("topics", *flags(cluster)).stderr
    names = {str(number).encode() for number in range(300)}
    send(cluster.decisions, cluster, *(decision(name.decode()) for name in names))
    assert worker.process.wait(120) == 1

    alter(cluster, output, {"max.message.bytes": 2**24})
    start("worker", "segment", *flags(cluster))
    with Client(cluster) as client:
        eventually(lambda: {record.key for batch in client.read(output) for record in batch} == names)
    assert read(cluster.dead_letters, cluster) == []


def test_a_newer_format_stops_the_worker_with_no_dead_letter(cluster, start):
    send(cluster.input_of("rank"), cluster, msgspec.msgpack.encode({"format": 99}))
    worker = start("worker", "rank", *flags(cluster))
    assert worker.process.wait(120) == 2
    assert "format 99" in worker.output
    assert read(cluster.dead_letters, cluster) == []
