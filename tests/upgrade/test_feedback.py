"""Feedback that the release wrote migrates whole, once, or not at all."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from kivonat.desk.feedback import Feedback
from kivonat.desk.report import report_of
from kivonat.errors import SetupError

WRITE = """
import sys
from pathlib import Path
from kivonat.search.feedback import Feedback

store, about = Feedback(Path(sys.argv[1])), {"decision": "a", "version": 1}
made_by = {"method": "kivonat", "model": "hu-1"}
for sheet in "ba":
    store.add("ratings", about | made_by | {"rating": 4, "comment": "Jó."})
    store.add("reviews", about | made_by | {"sheet": sheet, "grade": 5})
    store.add("picks", about | {"sentences": "[[0, 9, 1]]"})
    store.add("answers", about | {"question": "Miért?", "grade": "near"})
    store.add("cloze_sheets", about | {"sheet": sheet, "options": "[]", "answers": "[]", "started": 1})
    store.add("cloze", about | {"sheet": sheet, "items": 4, "correct": 3, "seconds": 60, "ease": 2})
"""


@pytest.fixture(scope="module")
def written(release, tmp_path_factory):
    path = tmp_path_factory.mktemp("feedback") / "feedback.sqlite"
    release.python(WRITE, path)
    return path


@pytest.fixture
def path(written, tmp_path):
    return shutil.copy(written, tmp_path / "feedback.sqlite")


def contents(path):
    """The rows of each table that has any, without their empty columns."""
    with closing(sqlite3.connect(path)) as store:
        store.row_factory = sqlite3.Row
        tables = [name for (name,) in store.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        rows = {name: map(dict, store.execute(f"SELECT * FROM {name} ORDER BY rowid")) for name in tables}
        return {
            name: filled
            for name in tables
            if (
                filled := [{key: each for key, each in row.items() if each is not None} for row in rows[name]]
            )
        }


def test_every_row_stays_when_many_open_it_at_once(path):
    before, together = contents(path), Barrier(6)

    def open_it(_):
        together.wait()
        return Feedback(path).secret

    with ThreadPoolExecutor(together.parties) as pool:
        assert set(pool.map(open_it, range(together.parties))) == {before["secret"][0]["value"]}
    assert (len(before), contents(path)) == (7, before)
    report = report_of(Feedback(path))
    assert (report["reviews"]["kivonat"]["counts"], report["editors"]) == ([0, 0, 0, 0, 2], {})


def test_a_migration_that_fails_at_its_end_changes_nothing(path):
    with closing(sqlite3.connect(path)) as store:
        store.execute("CREATE TABLE changes (in_the_way)")
    before = path.read_bytes()
    with pytest.raises(SetupError, match="changes"):
        Feedback(path)
    assert path.read_bytes() == before


def test_a_later_format_is_refused(path):
    with closing(sqlite3.connect(path)) as store:
        store.execute("PRAGMA user_version = 99")
    with pytest.raises(SetupError, match="has format 99"):
        Feedback(path)
