import json
import re
from urllib.request import urlopen

from kivonat.errors import SetupError
from kivonat.search.backend import open_index
from kivonat.search.library import Library
from tests.stream.harness import decision, eventually, flags, send
from tests.support import kivonat


def versions_in(place):
    try:
        return {hit.id: hit.version for hit in Library(open_index(place)).search("", {}).hits}
    except SetupError:
        return None


def test_up_indexes_and_serves_and_a_rebuild_keeps_the_feedback(cluster, start, tmp_path):
    system = start("up", "--dir", tmp_path, "--web-port", 0, *flags(cluster)).wait_for("Search is at")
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
    assert "Indexed 4" in kivonat("index", "--rebuild", "--once", "--index", place, *flags(cluster)).stderr
    assert versions_in(place) == {"a": 2}
    assert "Indexed 0" in kivonat("index", "--once", "--index", place, *flags(cluster)).stderr
    report = json.loads(
        kivonat("feedback", "report", "--json", "--feedback", tmp_path / "feedback.sqlite").stdout
    )
    assert [row["mean"] for row in report["ratings"].values()] == [4]


def test_the_indexer_waits_for_a_back_end_that_is_down_and_loses_nothing(cluster, start, opensearch):
    place = f"{opensearch.url}/{cluster.prefix}"
    start("up", "--no-search", *flags(cluster))
    indexer = start("index", "--index", place, *flags(cluster))
    send(cluster.decisions, cluster, decision("before"))
    eventually(lambda: versions_in(place))
    opensearch.kill()
    try:
        send(cluster.decisions, cluster, decision("during"))
        indexer.wait_for("Waiting for it")
        indexer.process.kill()
        start("index", "--index", place, *flags(cluster)).wait_for("Waiting for it")
    finally:
        opensearch.start()
    eventually(lambda: versions_in(place) == {"before": 1, "during": 1})
