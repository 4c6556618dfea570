"""The reader's test on fictional decisions that the default model has never learned from."""

import pytest

from kivonat.lab.corpus import read_examples
from kivonat.lab.train_choosing import CHOOSING_PARTS
from kivonat.lab.truth import Truth
from kivonat.models.checker import ContrastWeights
from kivonat.models.folder import default_model, open_model
from kivonat.models.purposes import Purposes
from tests.support import ROOT, json_lines, kivonat, write_rows

HELD_OUT = ROOT / "tests/fixtures/written.jsonl"
ROWS = json_lines(HELD_OUT.read_text("utf-8"))
# Each is within one decision of the measured value.
FLOORS = {
    "card": 66,
    "dispute": 73,
    "holding": 86,
    "clean": 93,
    "merits": 93,
    "merits_not_wrong": 100,
    "useful": 72,
    "history": 86,
    "outcome": 93,
    "area": 86,
    "subject": 86,
}


def readers_tests(*arguments):
    done = kivonat("evaluate", *arguments, "--json", "--no-encoder")
    assert done.returncode == 0, done.stderr
    return {row["method"]: row.get("readers_test") for row in json_lines(done.stdout)}, done.stderr


def test_no_default_part_has_learned_from_them():
    texts = [example.decision.text for example in read_examples([HELD_OUT], pytest.fail)]
    assert not any(default_model("hu").part(kind, "hu").has_seen(texts) for kind in CHOOSING_PARTS)


def test_the_cards_pass_the_readers_test():
    figures, said = readers_tests(HELD_OUT)
    assert "not trained on these" in said
    assert [name for name, floor in FLOORS.items() if figures["kivonat"][name] < floor] == []
    assert figures["jogtar"]["card"] < 30


@pytest.mark.slow
def test_a_model_that_has_learned_from_the_rows_is_scored_in_folds(tmp_path):
    assert kivonat("train", HELD_OUT, "--only", "ranker", "--out", tmp_path / "model").returncode == 0
    assert open_model(tmp_path / "model").part(Purposes, "hu").has_seen([ROWS[0]["text"]])
    figures, said = readers_tests(HELD_OUT, "--model", tmp_path / "model", "--folds", 3)
    assert "trained afresh, in 3 folds" in said
    assert 50 < figures["kivonat"]["useful"] < 95, "on what it had learned, it would score higher"


@pytest.mark.slow
def test_editors_picks_adjust_the_model_and_keep_the_card(tmp_path):
    picks = [
        {
            "id": row["id"],
            "text": row["text"],
            "references": ["\n".join(row["text"][a:b] for a, b in row["truth"]["extract"])],
        }
        for row in ROWS[:10]
    ]
    assert (
        kivonat(
            "train",
            write_rows(tmp_path / "picks.jsonl", picks),
            "--out",
            tmp_path / "model",
        ).returncode
        == 0
    )
    assert not open_model(tmp_path / "model").part(ContrastWeights, "hu").has_seen([ROWS[0]["text"]])
    assert open_model(tmp_path / "model").part(Purposes, "hu").has_seen([ROWS[0]["text"]])
    figures, _ = readers_tests(write_rows(tmp_path / "rest.jsonl", ROWS[10:]), "--model", tmp_path / "model")
    assert min(figures["kivonat"][name] for name in ("dispute", "holding", "clean")) >= 80


def test_labels_follow_the_text_through_its_repair():
    moved = Truth(zones=[(0, 12, "facts")], dispute=[(8, 12)]).in_clean("e\u0301\r\n\0\0\0 kár.")
    assert (moved.zones, moved.dispute) == ([(0, 7, "facts")], [(3, 7)])


def test_a_label_outside_the_text_is_refused(tmp_path):
    rows = write_rows(tmp_path / "rows.jsonl", [ROWS[0], ROWS[1] | {"truth": {"dispute": [[0, 10**6]]}}])
    done = kivonat("evaluate", rows, "--no-encoder")
    assert (done.returncode, "rows.jsonl:2: a labelled span lies outside the text" in done.stderr) == (
        1,
        True,
    )
