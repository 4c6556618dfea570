import json
import os
import re
from urllib.request import urlopen

from aiokafka import AIOKafkaConsumer
from aiokafka.partitioner import DefaultPartitioner

from kivonat.messages import Origin, Withdrawal
from kivonat.stream import wire
from kivonat.stream.client import Client
from kivonat.stream.forecast import Forecast, Sent
from kivonat.stream.reprocessing import reprocess_results
from tests.stream.harness import TEXT, alter, decision, eventually, flags, read, read_at_least, send
from tests.support import ROOT, kivonat, write_rows

HUNGARIAN = min((ROOT / "examples").glob("*.txt")).read_text("utf-8")


def publish(cluster, folder, rows, *more, **options):
    return kivonat("publish", write_rows(folder / "rows.jsonl", rows), *flags(cluster), *more, **options)


def standing(cluster):
    return {row["id"]: row for row in read(cluster.extracts, cluster)}


def wait_for_all_sent(cluster, name):
    """A last decision down each road, since a superseded one leaves nothing to wait for."""
    names = {DefaultPartitioner()(f"{name}{n}".encode(), [0, 1], [0, 1]): f"{name}{n}" for n in range(9)}
    for partition, last in names.items():
        send(cluster.decisions, cluster, decision(last), partition=partition)
    eventually(lambda: set(names.values()) <= set(standing(cluster)))


def test_reprocessing_and_what_the_commands_foretell(cluster, start, tmp_path):
    system = start("up", *flags(cluster))
    names = ["same", "higher", "withdrawn", "in flight", "twice", "gone"]
    rows = [*map(decision, names), decision("twice", area="second"), {"id": "gone", "withdrawn": True}]
    rows += [{"id": "guessed", "text": HUNGARIAN, "case_number": "P.1/2020/1."}]
    assert "Published 9 " in publish(cluster, tmp_path, rows).stderr
    read_at_least(9, cluster.extracts, cluster)
    assert system.stop() == 0

    # An earlier model's wrong guess.
    with Client(cluster) as client:
        old = next(r for batch in client.read(cluster.extracts) for r in batch if r.key == b"guessed")
        right = json.loads(old.value)
        wrong = json.dumps(right | {"court": "Wrong", "decided": "1999-01-01"}).encode()
        client.send(wire.Record(old.topic, old.key, wrong, list(old.headers), old.partition))
        client.flush()

    # With the workers down, these are in flight while the results are read.
    corrections = [decision("in flight", area="corrected"), decision("higher", 2, area="corrected")]
    assert publish(cluster, tmp_path, corrections).returncode == 0
    done = kivonat("withdraw", "withdrawn", *flags(cluster))
    assert (done.returncode, done.stderr) == (0, "withdrawn: will be withdrawn up to version 1\n")
    done = kivonat("reprocess", *flags(cluster))
    assert (done.returncode, "Sent 6 " in done.stderr) == (0, True)
    assert publish(cluster, tmp_path, [decision("same", area="corrected")]).returncode == 0
    with Client(cluster) as client:
        assert len(list(reprocess_results(client))) == 6

    done = publish(cluster, tmp_path, [decision("gone"), decision("higher"), decision("twice", 0)])
    assert (done.returncode, "Published" in done.stderr) == (0, False)
    assert "gone: version 1 will be superseded by the withdrawal of version 1;" in done.stderr
    assert "higher: version 1 will be superseded by version 2 (unless" in done.stderr
    assert "twice: version 0 will be superseded by version 1;" in done.stderr

    system = start("up", "--method", "jogtar", *flags(cluster))
    wait_for_all_sent(cluster, "last")
    now = standing(cluster)
    assert [(now[name]["version"], now[name].get("area", "no text")) for name in names] == [
        (1, "corrected"),
        (2, "corrected"),
        (1, "no text"),
        (1, "corrected"),
        (1, "second"),
        (1, "no text"),
    ]
    assert {row["made_by"]["method"] for row in now.values() if "text" in row} == {"jogtar"}
    for name in ("court", "decided", "inferred"):
        assert now["guessed"][name] == right[name]
    assert now["guessed"]["case_number"] == "P.1/2020/1."

    # Three corrections, a withdrawal and the last two: no reprocessed result counts as a slow one.
    page = urlopen(re.search(r"measure: metrics at (http://127.0.0.1:\S+)", system.output)[1]).read().decode()
    assert "kivonat_end_to_end_seconds_count 6.0" in page


def test_a_withdrawal_is_always_sent_and_says_what_it_will_do(cluster):
    # Another client's, with no key and no result yet. One of them is not in its key's partition.
    send(cluster.decisions, cluster, decision("a", 3), b"not json", partition=0)
    send(cluster.decisions, cluster, decision("b", 3), partition=1)
    for _ in range(2):
        done = kivonat("withdraw", "mistyped", *flags(cluster))
        assert (done.returncode, "mistyped: unknown id" in done.stderr) == (1, True)
    done = kivonat("withdraw", "a", "--up-to", 2, *flags(cluster))
    assert (done.returncode, "a: version 3 stays" in done.stderr) == (1, True)
    assert kivonat("withdraw", "a", *flags(cluster)).returncode == 0
    assert kivonat("withdraw", "b", *flags(cluster)).returncode == 0
    with Client(cluster) as client:
        keys = [record.key for batch in client.read(cluster.decisions) for record in batch if record.key]
    assert sorted(keys) == [b"a", b"a", b"b", b"mistyped", b"mistyped"]


def test_only_the_partitions_of_the_ids_are_read(cluster, monkeypatch):
    own = DefaultPartitioner()(b"a", [0, 1], [0, 1])
    for partition in (0, 1):
        for topic in (cluster.decisions, cluster.extracts):
            send(topic, cluster, decision("a"), key=b"a", partition=partition)
    assigned, assign = set(), AIOKafkaConsumer.assign
    monkeypatch.setattr(
        AIOKafkaConsumer, "assign", lambda self, parts: (assigned.update(parts), assign(self, parts))
    )
    with Client(cluster) as client:
        Forecast(client).fates([Sent(Withdrawal(id="a", version=1, withdrawn=True), Origin(0, "", 0, 0))])
    assert assigned == {(cluster.decisions, own), (cluster.extracts, own)}


def test_the_version_of_what_states_none(cluster, tmp_path):
    (tmp_path / "file.txt").write_text(TEXT)
    rows = [decision("stated"), {"id": "row", "text": TEXT}, {"id": "all", "withdrawn": True}]
    assert publish(cluster, tmp_path, rows, tmp_path / "file.txt", "--version", 7).returncode == 0
    variable = os.environ | {"KIVONAT_VERSION": "0.2.0"}
    assert publish(cluster, tmp_path, [{"id": "plain", "text": TEXT}], env=variable).returncode == 0
    assert {row["id"]: row.get("version") for row in read(cluster.decisions, cluster)} == {
        "stated": None,
        "row": 7,
        "file": 7,
        "all": None,
        "plain": None,
    }
    assert publish(cluster, tmp_path, rows, "--version=-1").returncode == 2


def test_one_large_decision_is_refused_by_id_and_the_rest_are_sent(cluster, tmp_path):
    rows = [decision(f"d{number}", text=TEXT * 20) for number in range(400)]
    rows[200] = decision("large", text=TEXT * 5000)
    limits = [(2**26, ["--max-record-bytes", 10**6]), (10**6, []), (200_000, [])]
    for round_, (topics_limit, options) in enumerate(limits, 1):
        alter(cluster, cluster.decisions, {"max.message.bytes": topics_limit})
        done = publish(cluster, tmp_path, rows, *options)
        assert (done.returncode, "(id large)" in done.stderr) == (1, True), done.stderr
        assert len(read(cluster.decisions, cluster)) == 399 * round_
