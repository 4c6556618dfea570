import json
import subprocess

import pytest

from kivonat.messages import MAX_TEXT_CHARACTERS
from kivonat.stream import connections
from kivonat.stream.client import Client
from tests.stream.harness import TEXT, decision, eventually, flags, is_alive, read, send
from tests.support import json_lines, kivonat, shared_path, write_rows


def results_of(done):
    rows = json_lines(done.stdout)
    for row in rows:
        row.get("measures", {}).pop("stage_seconds", None)
    return rows


def run_like_extract(cluster, *arguments):
    direct = kivonat("extract", *arguments, "--json")
    streamed = kivonat("run", *arguments, "--json", *flags(cluster))
    assert streamed.returncode == direct.returncode, streamed.stderr
    assert results_of(streamed) == results_of(direct)
    assert set(direct.stderr.splitlines()) <= set(streamed.stderr.splitlines())
    return streamed


def topics_under(cluster):
    async def names():
        async with connections.admin(cluster) as admin:
            return {name for name in await admin.list_topics() if name.startswith(cluster.prefix)}

    with Client(cluster) as client:
        return client.call(names())


def test_run_equals_extract_on_every_real_file(cluster):
    done = run_like_extract(cluster, *sorted(shared_path("hu").glob("*.jsonl")))
    assert sum(len(row["sentences"]) == 4 for row in results_of(done)) > 60


def test_repeats_and_refusals_come_in_order_and_other_traffic_is_untouched(cluster, tmp_path):
    send(cluster.decisions, cluster, decision("a", 9))
    rows = [
        decision("a", 2),
        decision("a", 1),
        decision("b", language="fi"),
        {"id": "a", "withdrawn": True},
        {"id": "c"},
        decision("a", 2, text="It is short.", language=None),
    ]
    done = run_like_extract(cluster, write_rows(tmp_path / "rows.jsonl", rows), "--language", "en")
    assert done.returncode == 1
    assert done.stderr.count("rows.jsonl") == 2
    assert [row["version"] for row in results_of(done)] == [2, 1, 2, 2]
    assert read(cluster.decisions, cluster) == [decision("a", 9)]
    assert read(cluster.extracts, cluster) == []
    eventually(lambda: topics_under(cluster) == set(cluster.topics))


def test_a_text_at_the_limit_fits_every_topic(cluster, tmp_path):
    text = (TEXT.replace("e ", "é ") + "\n") * (MAX_TEXT_CHARACTERS // len(TEXT))
    path = write_rows(tmp_path / "long.jsonl", [decision("long", text=text[:MAX_TEXT_CHARACTERS])])
    done = kivonat("run", path, "--json", *flags(cluster))
    assert done.returncode == 0, done.stderr
    assert len(json.loads(done.stdout)["text"]) == MAX_TEXT_CHARACTERS


@pytest.mark.parametrize(("victim", "status"), [(-1, 0), (0, 2)], ids=["a worker", "their parent"])
def test_run_restarts_a_worker_and_ends_without_their_parent(cluster, start, victim, status):
    running = start("run", "-", *flags(cluster), stdin=subprocess.PIPE)
    family = eventually(lambda: len(found := running.family()) == 7 and found)
    family[victim].kill()
    running.process.communicate(json.dumps(decision("a")).encode(), timeout=120)
    assert running.process.returncode == status
    assert ("a worker stopped" if status else "The tenant") in running.output
    eventually(lambda: not any(map(is_alive, family)))
