import json
import re
from dataclasses import replace
from urllib.error import HTTPError
from urllib.request import urlopen

import msgspec

from kivonat.errors import SetupError
from kivonat.search.library import Library
from kivonat.search.opening import open_index
from tests.ports import free_port
from tests.search.conftest import result
from tests.stream.harness import decision, eventually, flags, send
from tests.support import kivonat


def versions_in(place):
    try:
        return {hit.id: hit.version for hit in Library(open_index(place)).search("", {}).hits}
    except SetupError:
        return None


def metrics_of(indexer):
    address = re.search(r"indexer's metrics are at (\S+)", indexer.wait_for("indexer's metrics").output)[1]
    lines = urlopen(address).read().decode().splitlines()
    pairs = (line.removeprefix("kivonat_").split() for line in lines if line.startswith("kivonat_"))
    return {name: float(value) for name, value in pairs}


def problem_of(indexer):
    try:
        urlopen(re.search(r"indexer's metrics are at (\S+)/metrics", indexer.output)[1] + "/healthz")
    except HTTPError as error:
        return error.read().decode()


def put(cluster, name, version=1):
    send(
        cluster.extracts,
        cluster,
        msgspec.json.encode(result(name, "A bérlő fizetett.", version)),
        key=name.encode(),
    )


def test_up_indexes_and_serves_and_a_rebuild_keeps_the_feedback(cluster, start, tmp_path):
    first = free_port(8)
    options = "--dir", tmp_path, "--web-port", 0, "--metrics-port", first
    system = start("up", *options, *flags(cluster)).wait_for("Search is at")
    system.wait_for(f"indexer's metrics are at http://127.0.0.1:{first + 6}/")
    system.wait_for(f"pages' metrics are on http://127.0.0.1:{first + 7}/")
    address = re.search(r"Search is at (http://127.0.0.1:\d+/)", system.output)[1]

    def shown():
        return {
            hit["id"]: hit["version"] for hit in json.load(urlopen(f"{address}api/search?q=roof"))["hits"]
        }

    send(cluster.decisions, cluster, decision("a"), decision("b"))
    eventually(lambda: shown() == {"a": 1, "b": 1})
    assert urlopen(f"{address}rate", b"id=a&version=1&rating=4").status == 200
    send(cluster.decisions, cluster, decision("a", 2), {"id": "b", "withdrawn": True})
    eventually(lambda: shown() == {"a": 2})
    assert system.stop() == 0

    place = str(tmp_path / f"index-{cluster.prefix}")
    assert (
        "Indexed 3 results. Withdrawn: 1."
        in kivonat("index", "--rebuild", "--once", "--index", place, *flags(cluster)).stderr
    )
    assert versions_in(place) == {"a": 2}
    assert "Indexed 0" in kivonat("index", "--once", "--index", place, *flags(cluster)).stderr
    report = json.loads(
        kivonat("feedback", "report", "--json", "--feedback", tmp_path / "feedback.sqlite").stdout
    )
    assert [row["mean"] for row in report["ratings"].values()] == [4]


def test_the_indexer_waits_for_a_back_end_that_is_down_and_loses_nothing(cluster, start, opensearch):
    place = f"{opensearch.url}/{cluster.prefix}"
    indexer = start("index", "--index", place, *flags(cluster))
    put(cluster, "before")
    eventually(lambda: versions_in(place))
    eventually(lambda: metrics_of(indexer)["index_lag_messages"] == 0)
    opensearch.kill()
    try:
        indexer.wait_for("Waiting for it")
        put(cluster, "during")
        put(cluster, "during")
        eventually(lambda: metrics_of(indexer)["index_lag_messages"] == 2)
        found = metrics_of(indexer)
        assert (found["index_backend_up"], found['broker_up{stage="index"}']) == (0, 1)
        assert found["index_stalled_seconds"] > 0
        assert "back end" in problem_of(indexer)
        indexer.process.kill()
        start("index", "--index", place, *flags(cluster)).wait_for("Waiting for it")
    finally:
        opensearch.start()
    eventually(lambda: versions_in(place) == {"before": 1, "during": 1})


def test_no_record_blocks_the_topic(cluster, start, tmp_path):
    place = str(tmp_path / "index")
    indexer = start("index", "--index", place, *flags(cluster))
    bad = {"garbage": b"\xff{", "null": None, "newer": b'{"format": 2, "status": "ok", "version": 2}'}
    for name in bad:
        put(cluster, name)
    eventually(lambda: versions_in(place) == dict.fromkeys(bad, 1))
    for name, value in bad.items():
        send(cluster.extracts, cluster, value, key=name.encode())
    send(cluster.extracts, cluster, b"[" * 100_000, key=b"\xff")
    put(cluster, "garbage")
    put(cluster, "newer")
    eventually(lambda: metrics_of(indexer)['index_records_total{fate="outranked"}'] == 1)
    eventually(lambda: metrics_of(indexer)["index_lag_messages"] == 0)
    assert metrics_of(indexer)['index_records_total{fate="set_aside"}'] == 4
    assert (versions_in(place), problem_of(indexer)) == ({"garbage": 1}, None)
    assert "'null' is set aside" in indexer.output
    indexer.stop()
    done = kivonat("index", "--rebuild", "--once", "--index", place, *flags(cluster))
    assert (done.returncode, versions_in(place)) == (1, {"garbage": 1})
    done = kivonat("index", "--rebuild", "--once", "--index", place, *flags(replace(cluster, prefix="none")))
    assert (done.returncode, versions_in(place)) == (2, {"garbage": 1})


def test_a_follower_fills_an_index_that_another_process_rebuilt(cluster, start, opensearch):
    place = f"{opensearch.url}/{cluster.prefix}"
    start("index", "--index", place, *flags(cluster))
    put(cluster, "a")
    eventually(lambda: versions_in(place))
    rebuilt = open_index(place, to_write=True, rebuild=True)
    rebuilt.promote()
    rebuilt.close()
    eventually(lambda: versions_in(place) == {"a": 1})


def test_the_index_is_made_before_kafka_is_there(start, tmp_path):
    place = str(tmp_path / "index")
    indexer = start("index", "--index", place, "--broker", f"127.0.0.1:{free_port()}")
    indexer.wait_for("Waiting for it")
    assert (versions_in(place), metrics_of(indexer)['broker_up{stage="index"}']) == ({}, 0)
    assert "Kafka" in problem_of(indexer)
