import sqlite3
import threading
from contextlib import closing

import pytest

from kivonat.documents import read_paths
from kivonat.documents.collection import site as site_module
from kivonat.documents.collection.collector import Collector
from kivonat.documents.collection.folder import Folder, collecting_into_folder
from kivonat.documents.collection.protocol import Unavailable
from kivonat.documents.collection.site import Site
from kivonat.documents.collection.state import State
from kivonat.errors import SetupError
from kivonat.messages import Withdrawal
from tests.collection.fake_site import ERROR_PAGE, FakeSite, answer, cut_off, hang_up, reply, rtf
from tests.documents.forms import TEXT, as_docx
from tests.stream.harness import eventually, flags, read
from tests.support import json_lines, kivonat


def collected(out):
    contents = [item.content for item in read_paths([out], say=pytest.fail)]
    by_id = {content.id: content for content in contents}
    assert len(by_id) == len(contents)
    return by_id


def visible(out):
    return sorted(path.name for path in out.iterdir() if path.name[0] != ".")


def test_files_and_a_listing_that_the_other_commands_read(source, collect, out):
    source.index("K-1", file=as_docx(), Rezume="<p>Az elv.</p>", NemHivatkozhatoSzoveg="Meghaladott.")
    source.index("K-2", file=answer(404), Rezume="Csak elv.")
    source.index("K-3", file=as_docx([]), Rezume="Csak elv.")
    source.index("K-4", file=answer(410))
    source.index("K-5", IndexId=None)
    assert collect() == "Collected 1 new, 2 with only a principle, 2 with no file"
    assert visible(out) == ["K-1.docx", "listing.jsonl"]
    full, *principles = collected(out).values()
    assert (full.id, full.text.strip(), full.headnote) == ("K-1", TEXT, "Az elv.")
    assert (full.court, full.not_citable, full.decided) == ("Győri Ítélőtábla", "Meghaladott.", None)
    assert [(each.text, each.headnote) for each in principles] == [("", "Csak elv.")] * 2
    query = {"birosagName": "Győri Ítélőtábla", "ugyszam": "Pf.20001/2020/5", "azonosito": "00000000"}
    assert source.downloads[0] == query
    assert (collect(), len(source.downloads)) == ("Collected nothing new", 4)


def test_a_correction_wins_and_leaves_nothing_of_the_old(source, collect, out):
    source.fill(3, Rezume="Kiss Anna ügye.")
    collect()
    before = collected(out)
    source.index("K-0", file=as_docx())
    source.index("K-1", file=answer(404))
    source.rows["K-2"] |= {"Rezume": None, "NemHivatkozhatoSzoveg": "Meghaladott."}
    collect()
    after = collected(out)
    assert (after["K-0"].text.strip(), after["K-2"].not_citable) == (TEXT, "Meghaladott.")
    assert [after[id].version > before[id].version for id in ("K-0", "K-2")] == [True, True]
    assert after["K-1"] == Withdrawal(id="K-1", version=before["K-1"].version, withdrawn=True)
    assert visible(out) == ["K-0.docx", "K-2.rtf", "listing.jsonl"]
    assert "Kiss" not in (out / "listing.jsonl").read_text("utf-8")


def test_no_id_makes_a_path(source, collect, out):
    ids = ["../up", str(out.parent / "whole"), "a/b", "a\\b", "a-b", ".", "..", ".collect", "é" * 300, "12.0"]
    for id in ids:
        source.index(id, file=rtf("A kereset alapos."))
    collect()
    assert list(out.parent.iterdir()) == [out]
    assert (sorted(collected(out)), len(visible(out))) == (sorted(ids), len(ids) + 1)


FAULTS = [answer(200, ERROR_PAGE), answer(200), answer(500), answer(429), answer(403), cut_off, hang_up]


@pytest.mark.parametrize("fault", [*FAULTS, reply(Success=False), reply(Count=12), reply(), reply(List=[])])
def test_a_failed_search_is_no_end_of_the_listing(source, collect, out, fault):
    source.page_rows = 5
    source.fill(12)
    source.search_faults = [None, None, fault, None, None, fault]
    collect()
    assert collected(out).keys() == source.rows.keys()


@pytest.mark.parametrize(
    "fault",
    [
        *FAULTS,
        answer(200, "A szolgáltatás átmenetileg nem érhető el.".encode()),
        answer(200, rtf("A kereset alapos.")[:-8], Content_Length=None),
        answer(200, rtf("A kereset alapos."), Content_Length=10**9),
        answer(302, Location="/hiba"),
    ],
)
def test_a_failed_download_is_no_decision_and_is_tried_again(source, collect, out, fault):
    source.index("bad", file=fault, Rezume="Elv.")
    source.index("good")
    assert (collect(), list(collected(out))) == ("Collected 1 new; 1 to try again", ["good"])
    source.files["00000000"] = rtf("Megjött.")
    assert (collect(), collected(out)["bad"].text.strip()) == ("Collected 1 new", "Megjött.")


def test_an_answer_of_no_stated_length_is_bounded(source, collect, notes, monkeypatch):
    monkeypatch.setattr(site_module, "MAX_BYTES", 2000)
    source.index("long", file=answer(200, rtf("a" * 2000), Content_Length=None))
    assert collect() == "Collected nothing new; 1 to try again"
    assert "over the limit" in notes[-1]


def test_silence_is_not_waited_out(source, collect, monkeypatch):
    monkeypatch.setattr(site_module, "_LOOPBACK_SILENCE_SECONDS", 0.3)
    asked_again = threading.Event()
    source.index("a")
    source.download_faults = [lambda _: asked_again.wait()]
    source.before_download = lambda _: len(source.downloads) > 1 and asked_again.set()
    assert collect() == "Collected 1 new"


def test_the_pace_and_the_back_off(source, collect, waits):
    source.index("a")
    date = {"Date": "Sat, 01 Mar 2031 10:00:00 GMT", "Retry_After": "Sat, 01 Mar 2031 10:05:00 GMT"}
    source.search_faults = [answer(500), answer(502), answer(429, Retry_After=120), answer(503, **date)]
    collect(pause=2)
    assert waits == [0, 4, 8, 120, 300, 2, 2, 2, 2]


def test_only_loopback_is_asked_with_no_pause(source, waits, monkeypatch):
    monkeypatch.setattr(site_module, "_is_loopback", lambda host: False)
    monkeypatch.setenv("no_proxy", "*")
    source.index("a")
    with closing(Site(source.url, None, pytest.fail)) as site:
        for _ in range(2):
            site.file("/hatarozat-letoltes/?azonosito=00000000", "a")
    assert waits == [0, 2]


def test_a_site_that_is_down_is_left_alone(source, collect, out):
    source.fill(30)
    source.download_faults = [answer(503)] * 40
    with pytest.raises(Unavailable, match="10 downloads in a row"):
        collect()
    assert len(source.downloads) == 40
    assert collect() == "Collected 30 new"


def test_a_row_that_keeps_failing_is_tried_ever_more_seldom(source, out, waits):
    source.index("damaged", file=rtf("A kereset")[:-3])
    with closing(Site(source.url, None, print)) as site, collecting_into_folder(out) as opened:
        collector = Collector(site, *opened, print)
        for _ in range(17):
            collector.catch_up()
    assert len(source.downloads) == 6  # twice in round 0, then in 2, 4, 8 and 16


def test_a_redirect_is_followed_on_the_site_alone(source, collect, out):
    with FakeSite() as other:
        other.index("elsewhere")
        path = "/hatarozat-letoltes/?azonosito=00000000"
        source.index("a")
        source.index("here", file=answer(302, Location=path))
        source.index("there", file=answer(302, Location=other.url + path))
        collect()
    assert (list(collected(out)), other.downloads) == (["a", "here"], [])


def test_a_cookie_is_fetched_if_the_site_wants_one(source, collect):
    source.needs_cookie = True
    source.index("a")
    assert collect() == "Collected 1 new"


def test_a_wrong_address_is_told_at_once(source, collect):
    for address in ("127.0.0.1", "ftp://127.0.0.1", "http://me:secret@127.0.0.1"):
        with pytest.raises(SetupError, match="--from takes"):
            Site(address, None, print)
    source.url += "/elsewhere"
    with pytest.raises(SetupError, match="there is no listing at"):
        collect()


def test_the_state_waits_for_the_destination(source, collect, out, monkeypatch):
    def fail(_):
        raise OSError("the disk is full")

    source.fill(3)
    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(Folder, "flush", fail)
        collect()
    (out / "listing.jsonl").write_text('{"file": "K-0.rtf", "id": "K')
    assert (collect(), collected(out).keys()) == ("Collected 3 new", source.rows.keys())


def test_an_emptied_folder_is_filled_again(source, collect, out):
    source.index("a")
    collect()
    for name in visible(out):
        (out / name).unlink()
    assert collect() == "Collected 1 new"


def test_a_state_that_is_not_this_collectors_is_refused(tmp_path):
    path = tmp_path / "state"
    with closing(State(path, "here")), pytest.raises(SetupError, match="another collector"):
        State(path, "here")
    with pytest.raises(SetupError, match="went to here, not to there"):
        State(path, "there")
    for change, cause in [("user_version = 2", "has format 2"), ("application_id = 0", "not a collector's")]:
        with closing(sqlite3.connect(path)) as database:
            database.execute(f"PRAGMA {change}")
        with pytest.raises(SetupError, match=cause):
            State(path, "here")
    (tmp_path / "listing.jsonl").write_text("someone's own")
    with pytest.raises(SetupError, match="a new folder"), collecting_into_folder(tmp_path):
        pass


def test_it_resumes_after_a_kill(source, collect, out, start):
    source.page_rows = 10
    source.fill(30)
    is_killed = threading.Event()
    source.download_faults = [None] * 15 + [lambda _: is_killed.wait()]
    running = start("collect", "--from", source.url, "--out", out)
    try:
        eventually(lambda: len(source.downloads) > 15)
        with pytest.raises(SetupError, match="another collector"):
            collect()
        running.process.kill()
        running.process.wait()
    finally:
        is_killed.set()
    source.index("meanwhile", year=2001)
    collect()
    assert collected(out).keys() == source.rows.keys()
    assert len(json_lines((out / "listing.jsonl").read_text("utf-8"))) == 31
    assert [query["azonosito"] for query in source.downloads].count("00000000") == 1


def test_into_kafka(source, cluster, start):
    source.fill(3, NemHivatkozhatoSzoveg="Meghaladott.")
    source.index("damaged", file=rtf("A kereset")[:-3])
    command = ["collect", "--from", source.url, *flags(cluster)]
    done = kivonat(*command, "--once")
    assert (done.returncode, "Collected 3 new; 1 to try again" in done.stderr) == (1, True)

    running = start(*command, "--interval", 0.1).wait_for("Looking for more")
    source.index("K-1", file=rtf("Kijavítva."))
    running.wait_for("1 corrected")
    assert running.stop() == 0
    messages = sorted(read(cluster.decisions, cluster), key=lambda message: message["version"])
    assert [(each["id"], each.get("not_citable")) for each in messages] == [
        *((f"K-{number}", "Meghaladott.") for number in range(3)),
        ("K-1", None),
    ]
    assert messages[-1]["text"].strip() == "Kijavítva."
