"""An index whose terms were made with other stems or vectors."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from types import SimpleNamespace

import httpx
import pytest

from kivonat.errors import SetupError
from kivonat.languages import language_for
from kivonat.messages import Withdrawn
from kivonat.models.folder import write_manifest
from kivonat.search import stamps
from kivonat.search.analysis import analyser_of
from kivonat.search.backend import Entry, Outdated
from kivonat.search.entries import entry_of
from kivonat.search.library import Library
from kivonat.search.opening import open_index
from kivonat.search.renewal import open_renewed, open_to_read
from tests.search.conftest import result
from tests.support import kivonat

PLEDGE = result("pledge", "A zálogjog megszűnt.", 3)


@contextmanager
def other_stamps(**changed):
    stamps.present_stamps().update(changed)
    try:
        yield
    finally:
        stamps.present_stamps.cache_clear()


def write(place, *entries):
    with closing(open_index(place, to_write=True)) as index:
        assert index.write(entries) == {}


def found(place, typed):
    with closing(open_index(place)) as index:
        return [hit.id for hit in Library(index).search(typed, {}).hits]


def forget_stamps(place):
    """As the first release left an index."""
    if place.startswith("http"):
        meta = {"kivonat_format": 1, "identity": "first"}
        httpx.put(f"{place}/_mapping", json={"_meta": meta}).raise_for_status()
    else:
        with closing(sqlite3.connect(f"{place}/results.sqlite")) as store:
            store.execute("DROP TABLE stamps")


def test_an_outdated_index_is_rebuilt_whole(place):
    live = entry_of(PLEDGE)
    entries = [
        replace(live, fields=live.fields | {"stems": "other stems"}),
        entry_of(Withdrawn(id="gone", version=2)),
        Entry("set aside", (5, False), b"", {}),
        Entry("newer", (1, False), b'{"format": 9, "status": "ok"}', {}),
    ]
    with other_stamps(hu="1-other"):
        write(place, *entries)
        assert found(place, "zálogjog") == []
    with pytest.raises(Outdated):
        write(place, live)

    done = kivonat("index", "--renew", "--index", place)
    assert (done.returncode, done.stderr.count("it is kept")) == (1, 1)
    assert "The rebuilt index is now in use." in done.stderr
    assert found(place, "zálogjog") == ["pledge"]
    with closing(open_index(place)) as index:
        names = [entry.id for entry in entries]
        assert index.ranks(names) == {entry.id: entry.rank for entry in entries}
        assert index.stored(names) == {entry.id: entry.stored for entry in entries}


def test_commands_that_start_together_all_get_the_rebuilt_index(place):
    with other_stamps(hu="1-other"):
        write(place, entry_of(PLEDGE))
    said = []
    with ThreadPoolExecutor() as pool:
        readers = [pool.submit(open_to_read, place, said.append) for _ in range(2)]
        writer = pool.submit(lambda: open_renewed(place, pytest.fail, said.append).close())
    for each in (*readers, writer):
        each.result()
    assert "The rebuilt index is now in use." in said
    assert found(place, "zálogjog") == ["pledge"]


def test_a_reader_names_the_step_while_an_older_indexer_runs(tmp_path):
    place = str(tmp_path / "index")
    with other_stamps(hu="1-other"):
        write(place, entry_of(PLEDGE))
    with closing(open_index(place, to_write=True)), pytest.raises(Outdated, match="stop that indexer"):
        open_to_read(place, print)


def test_an_index_with_no_record_was_made_by_the_first_release(place):
    write(place, entry_of(PLEDGE))
    forget_stamps(place)
    with other_stamps(**stamps.FIRST_RELEASE):
        assert found(place, "zálogjog") == ["pledge"]
    with other_stamps(hu="1-retrained"):
        with pytest.raises(Outdated):
            found(place, "zálogjog")
        assert kivonat("index", "--renew", "--index", place + "-mistyped").returncode == 2
        open_renewed(place, pytest.fail, print).close()
        assert found(place, "zálogjog") == ["pledge"]


def test_a_running_reader_notices_a_rebuild_with_other_vectors(place):
    write(place, entry_of(PLEDGE))
    with closing(open_index(place)) as reader:
        with other_stamps(hu="1-retrained"):
            open_renewed(place, pytest.fail, print).close()
        with pytest.raises(Outdated):
            Library(reader).search("zálogjog", {})


def test_a_language_with_no_decision_needs_no_rebuild(place):
    write(place, entry_of(PLEDGE))
    with other_stamps(en="1-retrained"):
        open_renewed(place, pytest.fail, pytest.fail).close()
        write(place, entry_of(result("english", "The tenant paid.", language="en")))
        assert found(place, "tenant") == ["english"]
    with pytest.raises(Outdated, match="for en;"):
        found(place, "tenant")


def test_no_rebuild_drops_a_language_whose_folder_is_away(place):
    with other_stamps(hu="1-other", xx="1-toy"):
        write(place, entry_of(PLEDGE), Entry("toy", (1, False), b"{}", {"id": "toy", "language": ["xx"]}))
    with pytest.raises(SetupError, match="decisions in xx"):
        open_renewed(place, pytest.fail, print)


@pytest.mark.parametrize(
    ("name", "matters"), [("words.txt", True), ("rows.npy", True), ("ranker.msgpack", False)]
)
def test_a_stamp_follows_the_vectors_and_no_other_part(tmp_path, name, matters):
    english = language_for("en")
    model = shutil.copytree(english.folder / "model", tmp_path / "model")
    (model / name).write_bytes(b"retrained")
    write_manifest(model, "en", (4, 5))
    retrained = SimpleNamespace(folder=tmp_path, wording=english.wording, spelling=english.spelling)
    assert (stamps.stamp_of(retrained) != stamps.stamp_of(english)) == matters


def test_other_terms_need_another_analysis_version():
    terms = analyser_of("hu").terms("A felperes kérelmét a bíróság elutasította.")
    assert (stamps.ANALYSIS_VERSION, *terms) == (
        7,
        "a felperes kerelem a birosag elutasitotta",
        "kérelem bíróság elutasította",
        "felpe kerel biros utasi",
    )
