from queue import Queue

import numpy as np
import pytest
from scipy.sparse import csr_array

from kivonat.lab import train as training
from kivonat.lab import train_linear, train_purposes
from kivonat.lab.cases import prepare
from kivonat.lab.corpus import Example, read_examples
from kivonat.lab.progress import Progress
from kivonat.lab.train_linear import Rows, fit
from kivonat.lab.train_vectors import WordFile
from kivonat.messages import Decision
from kivonat.models.folder import default_model
from kivonat.models.purposes import Purposes
from kivonat.stages.setup import Setup
from tests.support import ROOT


def test_a_step_that_is_stuck_in_one_call_is_still_shown():
    progress, lines = Progress(), Queue()
    steps = progress.counted(["a", "b", "c"], "Reading")
    assert (next(steps), next(steps)) == ("a", "b")
    with progress.shown(lines.put, every=0.001):
        assert lines.get(timeout=30).endswith("] Reading: 2 of 3")


def test_the_decisions_that_teach_most_are_kept_in_their_order(monkeypatch):
    monkeypatch.setattr(training, "MOST_DECISIONS", 3)
    examples = [
        Example("plain", Decision("1", "a")),
        Example("running text", Decision("2", "b"), is_decision=False),
        Example("headnote", Decision("3", "c", headnote="x")),
        Example("later plain", Decision("4", "d")),
        Example("summary", Decision("5", "e"), ["x"]),
    ]
    said = []
    kept = training._best_decisions(iter(examples), said.append)
    assert [each.origin for each in kept] == ["summary", "headnote", "plain"]
    assert said == ["Learning from 3 of the 4 decisions."]


def test_a_repeated_text_is_written_for_the_vectors_once(tmp_path):
    words = WordFile(tmp_path / "words.txt")
    examples = [Example("", Decision("a", text)) for text in ("A kereset\nalapos.", "Nem.", "Nem.")]
    assert list(words.filled_from(examples)) == examples
    assert (words.path.read_text("utf-8"), words.count) == ("a kereset\nalapos\nnem\n", 4)


def test_fitting_in_blocks_gives_the_same_weights(monkeypatch):
    random = np.random.default_rng(0)
    lessons = [
        Rows(csr_array(random.random((size, 6), np.float32)), random.random(size).round(), np.ones(size))
        for size in range(3, 10)
    ]
    earlier = random.random(6, np.float32)
    whole = fit(lessons, 3, 1.0, 2.0, earlier)
    monkeypatch.setattr(train_linear, "_LESSONS_AT_ONCE", 2)
    assert fit(lessons, 3, 1.0, 2.0, earlier) == pytest.approx(whole)


def test_a_sample_of_the_sentences_weighs_as_much_as_all(monkeypatch):
    examples = list(read_examples([ROOT / "tests/fixtures/written.jsonl"], pytest.fail))[:5]
    cases = [prepare(each, Setup()) for each in examples]
    total = sum(len(case.candidates) for case in cases)
    given = []
    monkeypatch.setattr(train_purposes, "_MOST_SENTENCES", total // 3)
    monkeypatch.setattr(train_purposes, "fit", lambda lessons, *rest: given.append(lessons) or rest[-1])
    train_purposes.train_purposes(cases, default_model("hu").part(Purposes, "hu"), Progress())
    shares = np.concatenate([each.shares for each in given[0]])
    assert len(shares) < 0.7 * total
    assert shares.sum() == pytest.approx(total, rel=0.2)
