import shutil

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kivonat.desk.correcting import Clash, Correction, correct
from kivonat.desk.edited_library import EditedLibrary
from kivonat.desk.history import past_of
from kivonat.desk.queue import Queue
from kivonat.desk.training_rows import training_rows
from kivonat.documents import read_paths
from kivonat.editing.applying import anchored, edited, unedited
from kivonat.errors import Refused
from kivonat.messages import Edit, Withdrawn, parse_input
from kivonat.web.forms import rated_card
from tests.desk.conftest import FIRST, MOVED, REWORDED, SECOND, TEXT, Desk, fail
from tests.search.conftest import result
from tests.support import kivonat, write_rows

MACHINE = result("a", TEXT)


def texts(of):
    return [each.text for each in of.sentences]


def queue(desk):
    return [(each.result.id, each.reasons) for each in Queue(desk.indexed(), desk.feedback).page(0, 20)[1]]


def rows(desk):
    return [
        row["references"] for row in training_rows(desk.feedback, desk.library.index, fail, with_picks=True)
    ]


def test_an_edit_reaches_readers_filters_and_training(place, tmp_path):
    desk = Desk(place, tmp_path)
    desk.correct(
        sentences=[FIRST, SECOND], subject=" Elkésett\n zsiráf ", merits="dismissed", decided="2025. 2. 3."
    )
    at_once = desk.library.result("a")
    assert (texts(at_once), at_once.edited.by, at_once.decided) == ([SECOND, FIRST], "Anna", "2025-02-03")
    assert [each.purpose for each in at_once.sentences] == ["dispute", "holding"]
    assert (at_once.brief.confidence, at_once.inferred) == (None, ["court", "case_number", "headnote"])
    assert (len(at_once.check.claims), rated_card(at_once)["method"]) == (2, "edited")
    assert at_once.measures.compression < MACHINE.measures.compression
    desk.deliver()
    (hit,) = desk.indexed().search("zsiráf", {"merits": ["dismissed"]}).hits
    assert (hit.brief.subject, hit.edited, texts(hit)) == ("Elkésett zsiráf", at_once.edited, [SECOND, FIRST])
    assert (queue(desk), rows(desk)) == ([], [[f"{SECOND}\n{FIRST}"]])
    desk.index(result("a", REWORDED, 2))
    assert queue(desk) == [("a", ["stale"])]


@pytest.mark.parametrize("is_delivered", [True, False])
def test_a_correction_keeps_the_edit_unless_it_changes_what_that_rests_on(desk, is_delivered):
    desk.correct(sentences=[FIRST], subject="Vizsgálat és határidő", merits="dismissed")
    if is_delivered:
        desk.deliver()
    desk.index(result("a", MOVED, 2))
    moved = desk.library.result("a")
    assert (texts(moved), moved.sentences[0].start, moved.edit.lapsed) == ([FIRST], MOVED.index(FIRST), [])
    desk.index(result("a", REWORDED, 3))
    stale = desk.library.result("a")
    assert "választhatja" not in msgspec.json.encode(stale).decode()
    assert (texts(stale), stale.edited.is_stale) == (texts(result("a", REWORDED)), True)
    assert (stale.brief.subject, stale.brief.merits, rows(desk)) == ("Vizsgálat és határidő", "dismissed", [])


@pytest.mark.parametrize("name", ["Bögöly", "Vétkes"])  # the second stays as a common word
def test_a_name_that_a_correction_removes_leaves_the_subject_and_the_history(desk, name):
    desk.index(result("a", TEXT.replace("A felperes keresetében", f"{name}nek a keresetében"), 2))
    desk.correct(subject=f"{name} felmondása")
    desk.deliver()
    desk.index(result("a", TEXT, 3))
    now = desk.indexed().result("a")
    shown = msgspec.json.encode([now, past_of(desk.changes.history("a"), now)]).decode()
    assert (name in shown, bool(now.edited), now.edit.lapsed) == (False, False, ["subject"])


def test_a_card_that_corrections_bring_back_unedited_is_in_the_queue(desk):
    desk.correct(sentences=[FIRST])
    desk.deliver()
    desk.index(result("a", REWORDED, 2))
    desk.index(result("a", TEXT, 3))
    assert queue(desk) == [("a", ["stale"])]
    desk.correct(sentences=[SECOND])
    reopened = EditedLibrary(desk.indexed().index, desk.changes)  # an open one sees new terms a moment later
    assert Queue(reopened, desk.feedback).page(0, 20) == (0, [])


def test_a_card_leaves_the_queue_however_many_edits_the_index_lacks(desk):
    desk.correct(subject="Első")
    desk.correct(subject="Második")
    assert Queue(desk.library, desk.feedback).page(0, 20) == (0, [])


def test_a_publishers_new_value_replaces_an_editors_older_one(desk):
    desk.correct(court="Egri Törvényszék", case_number="P.1/2020/2.")
    desk.index(result("a", MOVED, 2, court="Győri Ítélőtábla"))
    now = desk.library.result("a")
    assert (now.court, now.case_number, now.edit.lapsed) == ("Győri Ítélőtábla", "P.1/2020/2.", ["court"])


def test_another_model_keeps_the_edit_and_does_not_take_it_for_the_publishers(desk):
    now = desk.correct(sentences=[FIRST], court="Egri Törvényszék", merits="open")
    assert parse_input(msgspec.to_builtins(now)).court is None
    desk.deliver()
    other = msgspec.structs.replace(MACHINE, court=None, sentences=MACHINE.sentences[:1], brief=None)
    desk.index(other)
    kept = desk.indexed().result("a")
    assert (texts(kept), kept.court, kept.brief.merits) == ([FIRST], "Egri Törvényszék", "open")
    assert unedited(kept) == other


def test_a_corrected_outcome_corrects_the_warning(desk):
    def treatments(of):
        return {each.treatment for each in of.citations if each.relation == "appealed"} - {None}

    assert (treatments(MACHINE), treatments(desk.correct(outcome="quashed"))) == ({"upholds"}, {"quashes"})


@pytest.mark.slow
def test_a_rebuild_keeps_the_edit(desk, tmp_path):
    desk.correct(subject="Szerkesztett")
    desk.deliver()
    machine = write_rows(tmp_path / "results.jsonl", [msgspec.to_builtins(MACHINE)])
    assert kivonat("index", machine, "--rebuild", "--index", desk.place).returncode == 0
    assert "Szerkesztett kivonat: Anna" in kivonat("search", "szerkesztett", "--index", desk.place).stdout


def test_a_new_index_gets_the_edit_from_the_feedback(desk, tmp_path):
    desk.correct(subject="Szerkesztett")
    shutil.rmtree(desk.place)
    Desk(desk.place, tmp_path).deliver()
    assert desk.indexed().result("a").brief.subject == "Szerkesztett"


@pytest.mark.parametrize("is_seen_withdrawn", [True, False])
def test_a_withdrawal_removes_the_edit(desk, tmp_path, is_seen_withdrawn):
    desk.correct(subject="Titkos tárgy")
    desk.deliver()
    desk.index(Withdrawn(id="a", version=1))
    if is_seen_withdrawn:
        desk.deliver()
    desk.index(result("a", TEXT, 2))
    assert not desk.library.result("a").edited
    desk.deliver()
    assert [(each.action, each.editor) for each in desk.changes.history("a")] == [
        ("edit", "Anna"),
        ("withdrawal", None),
    ]
    assert b"Titkos" not in (tmp_path / "feedback.sqlite").read_bytes()
    assert desk.correct(merits="open").edited.fields == ["merits"]
    desk.deliver()
    assert desk.indexed().result("a").brief.merits == "open"


def test_changes_add_up_and_are_undone_in_turn(desk):
    desk.correct(subject="Első")
    desk.correct(subject="Első")
    desk.correct("Béla", merits=None)
    with pytest.raises(Clash) as clash:
        desk.correct("Béla", subject="Második")
    assert (clash.value.editor, clash.value.field) == ("Anna", "subject")
    assert desk.correct(subject="Harmadik").brief.merits is None
    assert desk.correct(action="undo").brief.subject == "Első"
    assert desk.correct("Béla", "undo").brief.merits == "granted"
    now = desk.correct(action="undo")
    assert (bool(now.edited), now.sentences, now.brief) == (False, MACHINE.sentences, MACHINE.brief)
    with pytest.raises(Refused, match="no change to undo"):
        desk.correct(action="undo")
    assert [(each.action, each.editor, each.values) for each in past_of(desk.changes.history("a"), now)][
        :4
    ] == [
        ("edit", "Anna", {"subject": "Első"}),
        ("edit", "Béla", {"merits": None}),
        ("edit", "Anna", {"subject": "Harmadik"}),
        ("undo", "Anna", {"subject": "Első"}),
    ]


def test_a_change_on_a_card_that_another_server_has_edited_since_is_refused(desk):
    read = desk.library.result("a")
    desk.correct(subject="Első")
    with pytest.raises(Clash):
        correct(desk.changes, read, Correction("Béla", values={"merits": "open"}))


@pytest.mark.parametrize(
    ("sentences", "values", "cause"),
    [
        ([], {}, "1 to 20"),
        ([(5, 2)], {}, "none of"),
        ([(-9, 20)], {}, "none of"),
        ([(0, 10**9)], {}, "none of"),
        ([(0, 30), (20, 50)], {}, "overlap"),
        (None, {"decided": "6/5/24"}, "write the date"),
        (None, {"decided": "2024-02-30"}, "calendar"),
        (None, {}, "nothing"),
    ],
)
def test_a_wrong_edit_is_refused(desk, sentences, values, cause):
    with pytest.raises(Refused, match=cause):
        correct(desk.changes, MACHINE, Correction("Anna", "edit", sentences, values))
    assert not desk.changes.history("a")


WORD_STARTS = [at for at in range(400, len(TEXT) - 400) if TEXT[at - 1] == " " and TEXT[at].islower()]
SHIFTED = result("a", MOVED, 2)


@settings(max_examples=20)
@given(st.lists(st.sampled_from(WORD_STARTS), min_size=4, max_size=4, unique=True))
def test_any_spans_are_shown_as_given_and_follow_their_words(edges):
    a, b, c, d = sorted(edges)
    chosen = [(a, b - 1), (c, d - 1)]
    edit = anchored(Edit(1, "Anna"), MACHINE, chosen, {})
    assert texts(edited(MACHINE, edit)) == texts(edited(SHIFTED, edit)) == [TEXT[x:y] for x, y in chosen]


def test_the_queue_is_worst_first_and_takes_a_card_back_when_it_changes(desk):
    def unsure(name, confidence):
        brief = msgspec.structs.replace(MACHINE.brief, confidence=confidence)
        return msgspec.structs.replace(MACHINE, id=name, brief=brief)

    wrong = result("wrong", TEXT, summary="A felperes 9.999.000 forint megtérítését kérte.")
    desk.index(unsure("sure", 0.99), unsure("unsure", 0.1), unsure("rated", 0.98), wrong, result("empty", ""))
    desk.correct(sentences=[FIRST])
    desk.deliver()
    desk.index(result("a", REWORDED, 2))
    for rating in (1, 2):
        desk.feedback.put("ratings", {"decision": "rated", "rating": rating})
    assert queue(desk) == [
        ("a", ["stale"]),
        ("wrong", ["contradicted"]),
        ("rated", ["poorly_rated"]),
        ("unsure", ["unsure"]),
        ("sure", []),
    ]
    for name in ("a", "wrong", "rated", "unsure"):
        assert not desk.correct(action="approve", name=name).edited
    assert queue(desk) == [("sure", [])]
    desk.index(msgspec.structs.replace(unsure("unsure", 0.1), sentences=MACHINE.sentences[1:]))
    assert [name for name, _ in queue(desk)] == ["unsure", "sure"]


def test_republished_sentences_are_not_dropped_in_silence(tmp_path):
    notes = []
    list(read_paths([write_rows(tmp_path / "r.jsonl", [msgspec.to_builtins(MACHINE)] * 2)], say=notes.append))
    assert ["/api/edits" in each for each in notes] == [True]
