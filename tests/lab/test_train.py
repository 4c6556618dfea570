import lzma

import pytest

import kivonat as api
from kivonat.lab import train as training
from kivonat.lab.corpus import read_examples
from kivonat.models.folder import default_model, open_model
from tests.support import ROOT, json_lines, kivonat, write_rows

EXAMPLES = ROOT / "examples"


@pytest.mark.slow
def test_a_small_corpus_keeps_the_default_vectors(tmp_path):
    done = kivonat("train", EXAMPLES, "--out", tmp_path / "model")
    assert done.returncode == 0
    assert "Keeping the default word vectors" in done.stderr
    model = open_model(tmp_path / "model")
    assert model.manifest.digests["rows.npy"] == default_model("hu").manifest.digests["rows.npy"]
    results = json_lines(kivonat("extract", EXAMPLES, "--json", "--model", tmp_path / "model").stdout)
    assert {result["made_by"]["model"] for result in results} == {model.name}


def test_a_large_corpus_gets_its_own_vectors(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "FEWEST_WORDS", 1000)
    text = "\n".join(path.read_text("utf-8") for path in sorted(EXAMPLES.iterdir()))
    (tmp_path / "corpus.txt.xz").write_bytes(lzma.compress(text.encode()))
    examples = read_examples([tmp_path / "corpus.txt.xz"], pytest.fail)
    training.train(examples, tmp_path / "model", language=None, on_refusal=pytest.fail, say=print)
    vectors = open_model(tmp_path / "model").vectors
    assert vectors.dimensions == 100
    assert "felperes" in vectors.vocabulary
    assert len(vectors.vocabulary) < 2000
    assert api.extract(text, model=tmp_path / "model").sentences


@pytest.mark.slow
def test_a_folder_of_other_files_is_not_overwritten(tmp_path):
    (tmp_path / "words.txt").write_text("mine")
    done = kivonat("train", EXAMPLES, "--out", tmp_path)
    assert (done.returncode, (tmp_path / "words.txt").read_text()) == (2, "mine")


@pytest.mark.slow
def test_bad_rows_are_named_and_an_empty_corpus_writes_nothing(tmp_path):
    corpus = write_rows(tmp_path / "rows.jsonl", [{"id": "a"}])
    done = kivonat("train", corpus, "--out", tmp_path / "model")
    assert done.returncode == 1
    assert "rows.jsonl" in done.stderr
    assert "no text to train on" in done.stderr
    assert list(tmp_path.iterdir()) == [corpus]


def pet_rows(field):
    """Each summary is about the one sentence on the cat, which nothing else singles out."""
    for number, name in enumerate(sorted(EXAMPLES.iterdir()) * 2):
        sentence = f"A tarka macska {number + 2} napig aludt a padláson."
        lines = name.read_text("utf-8").split("\n")
        lines.insert(max(i for i, line in enumerate(lines) if "kellett" in line) + 1, sentence)
        yield {"id": str(number), "text": "\n".join(lines), field: sentence}


@pytest.mark.parametrize("field", ["references", "headnote"])
@pytest.mark.slow
def test_the_ranker_learns_what_the_summaries_prefer(tmp_path, field):
    *taught, unseen = pet_rows(field)
    done = kivonat("train", write_rows(tmp_path / "rows.jsonl", taught), "--out", tmp_path / "model")
    assert (done.returncode, "Trained the ranker" in done.stderr) == (0, True)
    learned = api.extract(unseen["text"], model=tmp_path / "model").sentences
    assert unseen[field] in [part.text for part in learned]
    assert unseen[field] not in [part.text for part in api.extract(unseen["text"]).sentences]
    assert "dispute" in [part.purpose for part in learned], "what the summaries do not teach is kept"
