"""Results, indexes and feedback of the release open whole."""

import json
import uuid

import msgspec
import pytest

from kivonat.models.part import fingerprint
from kivonat.search.library import Library
from kivonat.search.opening import open_index
from tests.ask.test_ask import BITTEN
from tests.support import ROOT, json_lines, kivonat, write_rows

FEEDBACK = """
import json, sys
from pathlib import Path
from kivonat.search.feedback import Feedback

for table, row in json.loads(sys.argv[2]).items():
    Feedback(Path(sys.argv[1])).add(table, row)
"""


@pytest.fixture(scope="module")
def results(release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    rows = [
        {"id": path.stem.split("-")[-1], "text": path.read_text("utf-8")}
        for path in (ROOT / "examples").iterdir()
    ]
    done = release.kivonat("extract", write_rows(folder / "decisions.jsonl", rows), "--json")
    return write_rows(folder / "results.jsonl", json_lines(done.stdout))


def rows_in(path):
    return json_lines(path.read_text("utf-8"))


def holds(new, old):
    """Fields may have been added, at any depth."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def found(place, *command):
    done = kivonat(*command, "--index", place, "--json")
    assert done.returncode == 0, done.stderr
    return [row["id"] for row in json_lines(done.stdout)]


def test_its_results_are_indexed_whole(results, tmp_path):
    assert kivonat("index", results, "--index", tmp_path / "index").returncode == 0
    library = Library(open_index(str(tmp_path / "index")))
    for row in rows_in(results):
        assert holds(json.loads(msgspec.json.encode(library.result(row["id"]))), row)


@pytest.mark.parametrize("back_end", ["embedded", pytest.param("opensearch", marks=pytest.mark.server)])
@pytest.mark.slow
def test_its_index_is_searched_asked_and_added_to(release, results, tmp_path, request, back_end):
    place = tmp_path / "index"
    if back_end == "opensearch":
        place = f"{request.getfixturevalue('opensearch').url}/test-{uuid.uuid4().hex[:8]}"
    rows = {row["id"]: row for row in rows_in(results)}
    gone = {"format": 1, "id": "embezzlement", "version": 1, "status": "withdrawn"}
    release.kivonat("index", results, write_rows(tmp_path / "gone.jsonl", [gone]), "--index", place)
    assert found(place, "search", "kutya") == ["bite"]
    assert found(place, "ask", BITTEN, "--no-encoder")[0] == "bite"

    later = write_rows(tmp_path / "later.jsonl", [rows["bite"] | {"id": "twin"}, rows["embezzlement"]])
    assert kivonat("index", later, "--index", place).returncode == 0
    assert sorted(found(place, "search", "kutya")) == ["bite", "twin"]
    assert found(place, "search", "sikkasztás") == []  # the withdrawal still stands


@pytest.mark.slow
def test_its_feedback_is_reported_and_exported(release, results, tmp_path):
    (bite,) = (row for row in rows_in(results) if row["id"] == "bite")
    about, method = {"decision": "bite", "version": 1}, {"method": "kivonat", "model": "hu-1"}
    picked = [[each["start"], each["end"], fingerprint(each["text"])] for each in bite["sentences"][:2]]
    rows = {
        "ratings": about | method | {"rating": 4, "comment": "Jó kivonat."},
        "reviews": about | method | {"sheet": "a", "grade": 5},
        "answers": about | {"question": BITTEN, "grade": "right"},
        "cloze": about | {"sheet": "b", "items": 4, "correct": 3, "answers": "[]", "seconds": 60, "ease": 2},
        "picks": about | {"sentences": json.dumps(picked)},
    }
    store, index = ("--feedback", tmp_path / "feedback.sqlite"), ("--index", tmp_path / "index")
    release.python(FEEDBACK, store[1], json.dumps(rows))
    release.kivonat("index", results, *index)
    commands = [("report", "--json", *store), *(("export", table, *store, *index) for table in rows)]
    before = [json_lines(release.kivonat("feedback", *command).stdout) for command in commands]
    assert all(before)
    for command, old in zip(commands, before, strict=True):
        assert holds(json_lines(kivonat("feedback", *command).stdout), old), command
