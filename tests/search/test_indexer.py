"""What becomes of each record, and of a rebuild, on both back ends."""

import sqlite3
import subprocess
import zlib
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kivonat.errors import SetupError
from kivonat.messages import Withdrawn
from kivonat.search import indexer as indexing
from kivonat.search.backend import Busy, Entry, Unavailable
from kivonat.search.entries import entry_of
from kivonat.search.library import Library
from kivonat.search.opening import open_index
from kivonat.search.records import from_row
from kivonat.search.vectors import word_vectors
from tests.search.conftest import fill, result
from tests.stream.harness import eventually
from tests.support import KIVONAT, kivonat, write_rows

TEXT = "A bérlő kötbért fizetett."


def served(library):
    return {hit.id: hit.version for hit in library.search("bérlő", {}).hits}


def add(library, *records):
    said = []
    indexer = indexing.Indexer(library.index, lambda _, why: said.append(str(why)), said.append)
    for record in records:
        indexer.add("here", record)
    indexer.flush()
    return " ".join([*said, indexer.summary])


@given(st.lists(st.text("ab1,\0\x02\x1b \xa0", max_size=5), min_size=1, max_size=5))
def test_each_word_has_one_vector_and_one_rarity(words):
    vectors, rarities = word_vectors(words, "hu")
    assert len(vectors) == len(rarities) == len(words)


def test_a_control_character_inside_a_word(library):
    assert (
        add(library, result("a", "A bérlő kártérítést\x02, valamint köt\x02bért fizet."))
        == "Indexed 1 result."
    )
    assert library.similar(library.result("a")) == []


def raising(record):
    raise RuntimeError(record.text)


def too_large_a_day(record):
    return replace(entry_of(record), day=2**70)


@pytest.mark.parametrize("fault", [raising, too_large_a_day])
def test_a_bad_record_is_set_aside_with_its_older_version(library, monkeypatch, fault):
    fill(library, result("bad", TEXT), result("gone", TEXT))
    with monkeypatch.context() as patch:
        patch.setattr(indexing, "entry_of", lambda each: (fault if each.id == "bad" else entry_of)(each))
        said = add(library, result("bad", TEXT, 2), Withdrawn(id="gone", version=1), result("good", TEXT))
    assert said.endswith(
        "'bad' is set aside, with any older version Indexed 1 result. Withdrawn: 1. Set aside: 1."
    )
    assert "kötbér" not in said
    assert (served(library), library.result("bad")) == ({"good": 1}, None)
    assert "Outranked by what the index holds: 1" in add(library, result("bad", TEXT))
    add(library, result("bad", TEXT, 2))
    assert served(library) == {"good": 1, "bad": 2}


def test_only_a_row_that_is_meant_as_a_result_hides_one(library):
    fill(library, result("a", TEXT), result("b", TEXT))
    add(library, from_row({"id": "a", "text": TEXT}), from_row({"id": "b", "format": 1, "status": "ok"}))
    assert served(library) == {"a": 1}


def test_a_withdrawal_with_no_kafka(library, tmp_path):
    fill(library, result("a", TEXT, 3), result("b", TEXT, 3))
    rows = [{"id": "a"}, {"id": "b", "version": 2}, {"id": "typo"}]
    asked = write_rows(tmp_path / "rows.jsonl", [row | {"withdrawn": True} for row in rows])
    markers = [
        from_row(msgspec.json.decode(line))
        for line in kivonat("extract", asked, "--json").stdout.splitlines()
    ]
    for _ in range(2):
        said = add(library, *markers)
        assert "'b' stays" in said
        assert "the index has no 'typo'" in said
        assert said.endswith(
            "Indexed 0 results. Withdrawn: 1. Outranked by what the index holds: 1. "
            "Withdrawals of an unknown id: 1."
        )
    assert served(fill(library, result("a", TEXT, 3))) == {"b": 3}


def test_run_into_withdraws(cluster, tmp_path):
    place = str(tmp_path / "index")
    with closing(open_index(place, to_write=True)) as index:
        fill(Library(index), result("a", TEXT, 3))
    asked = write_rows(tmp_path / "rows.jsonl", [{"id": name, "withdrawn": True} for name in ("a", "typo")])
    done = kivonat("run", asked, "--into", place, "--broker", cluster.broker)
    assert (done.returncode, "Withdrawn: 1." in done.stderr) == (1, True)
    assert served(Library(open_index(place))) == {}


def rebuilding(place, *results):
    index = open_index(place, to_write=True, rebuild=True)
    fill(Library(index), *results)
    return closing(index)


def copies_of(place, request):
    if not place.startswith("http"):
        return len(list(Path(place).rglob("results.sqlite")))
    return len(request.getfixturevalue("opensearch").ask("GET", f"{place.rpartition('/')[2]}*/_alias"))


def test_readers_have_the_old_index_until_a_rebuild_is_whole(place, request):
    with rebuilding(place, result("old", TEXT)) as index:
        index.promote()
    reader = Library(open_index(place))
    with rebuilding(place, result("abandoned", TEXT)):
        assert served(reader) == {"old": 1}
    assert copies_of(place, request) == 1

    killed = subprocess.Popen([*KIVONAT, "index", "-", "--rebuild", "--index", place], stdin=subprocess.PIPE)
    try:
        eventually(lambda: copies_of(place, request) == 2)
    finally:
        killed.kill()
        killed.communicate()
    assert served(reader) == {"old": 1}

    for name in ("new", "newer"):
        with rebuilding(place, result(name, TEXT)) as index:
            index.promote()
            assert (served(reader), copies_of(place, request)) == ({name: 1}, 1)


def test_one_bad_stored_record_does_not_fail_a_search(library):
    fill(library, result("good", TEXT))
    spoilt = {"garbage": b"{", "newer": b'{"format": 2, "status": "ok"}', "deep": b'{"a":' + b"[" * 100_000}
    library.index.write([replace(entry_of(result(name, TEXT)), stored=raw) for name, raw in spoilt.items()])
    assert served(library) == {"good": 1}


def test_a_damaged_store_is_not_waited_for_and_a_rebuild_replaces_it(tmp_path):
    place, store = str(tmp_path / "index"), tmp_path / "index/results.sqlite"
    with rebuilding(place, result("a", TEXT), result("b", TEXT)):
        pass
    with closing(sqlite3.connect(store)) as connection, connection:
        connection.execute("UPDATE results SET json = ? WHERE id = 'b'", [zlib.compress(b"{}")[:-3]])
    with closing(open_index(place)) as index:
        assert served(Library(index)) == {"a": 1}
    whole = store.read_bytes()
    for damaged in (whole[:4096] + b"?" * (len(whole) - 4096), b"?" * len(whole)):
        store.write_bytes(damaged)
        with (
            pytest.raises(SetupError, match="--rebuild") as error,
            closing(open_index(place, to_write=True)) as index,
        ):
            fill(Library(index), result("c", TEXT))
        assert not isinstance(error.value, Unavailable)
    with rebuilding(place, result("c", TEXT)) as index:
        index.promote()
    assert served(Library(open_index(place))) == {"c": 1}


@pytest.mark.parametrize(("pragma", "passes"), [("query_only = ON", False), ("max_page_count = 1", True)])
def test_a_full_store_is_waited_for_and_a_read_only_one_is_not(tmp_path, pragma, passes):
    with closing(open_index(str(tmp_path / "index"), to_write=True)) as index:
        index._generation._store.execute(f"PRAGMA {pragma}")
        with pytest.raises(SetupError) as error:
            index.write([Entry(f"{number:0200}", (1, True), b"", {}) for number in range(200)])
    assert isinstance(error.value, Unavailable) == passes


def test_one_writer_at_a_time_also_in_a_rebuild(tmp_path):
    place = str(tmp_path / "index")
    open_index(place, to_write=True).close()
    with rebuilding(place), pytest.raises(Busy):
        open_index(place, to_write=True)
