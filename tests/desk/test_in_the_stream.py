import re

import httpx

from kivonat.stream.client import Client
from kivonat.stream.reprocessing import reprocess_results
from tests.desk.conftest import FIRST, MOVED, REWORDED, TEXT, spans
from tests.stream.harness import eventually, flags, read, send


def test_an_edit_reaches_the_topic_and_stays_until_a_withdrawal(cluster, start, tmp_path):
    def publish(**fields):
        send(cluster.decisions, cluster, {"id": "a"} | fields)

    def results(count):
        return eventually(lambda: len(rows := read(cluster.extracts, cluster)) >= count and rows)

    def next_result(action):
        count = len(read(cluster.extracts, cluster))
        action()
        return results(count + 1)[-1]

    def reprocess():
        with Client(cluster) as client:
            assert list(reprocess_results(client)) == [("a", None)]

    def edit(**fields):
        assert httpx.post(f"{site}/api/edits", json={"id": "a", "editor": "Anna"} | fields).status_code == 200

    system = start("up", "--dir", tmp_path, "--web-port", 0, *flags(cluster)).wait_for("Search is at")
    site = re.search(r"Search is at (http://\S+)/", system.output)[1]
    publish(text=TEXT)
    eventually(lambda: httpx.get(f"{site}/api/decision?id=a").is_success)
    first = next_result(lambda: edit(version=1, sentences=spans(TEXT, FIRST), court="Egri Törvényszék"))
    assert ([each["text"] for each in first["sentences"]], first["edited"]["by"]) == ([FIRST], "Anna")
    eventually(lambda: httpx.get(f"{site}/api/search", params={"court": "Egri Törvényszék"}).json()["total"])

    # The workers alone keep it, from what the topic holds.
    system.stop()
    start("up", "--no-search", *flags(cluster))
    again = next_result(reprocess)
    assert (again["sentences"], again["court"]) == (first["sentences"], "Egri Törvényszék")
    assert (again["unedited"]["court"], "court" in again["unedited"]["inferred"]) == ("Kúria", True)
    moved = next_result(lambda: publish(text=MOVED, version=2))
    assert [[each["start"], each["end"]] for each in moved["sentences"]] == [[*spans(MOVED, FIRST)[0]]]
    stale = next_result(lambda: publish(text=REWORDED, version=3))
    assert (stale["edit"]["lapsed"], "választhatja" in str(stale)) == (["sentences"], False)
    assert "Egri" not in str(next_result(lambda: publish(withdrawn=True)))
    back = next_result(lambda: publish(text=TEXT, version=4))
    assert ("edited" in back, back["court"]) == (False, "Kúria")
