import shutil

import fasttext
import numpy as np
import pytest

import kivonat
from kivonat.languages import LANGUAGES
from kivonat.models import lexicon
from kivonat.models.folder import default_model, load_model, open_model
from kivonat.models.tokens import tokens_of
from tests.support import ROOT

TEXTS = [path.read_text("utf-8") for path in sorted((ROOT / "examples").glob("*.txt"))]


@pytest.fixture(scope="module")
def binary(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fasttext")
    (folder / "words.txt").write_text(" ".join(TEXTS).lower(), "utf-8")
    model = fasttext.train_unsupervised(
        str(folder / "words.txt"), dim=24, minn=1, bucket=3000, minCount=2, epoch=2, thread=2, verbose=0
    )
    model.save_model(str(folder / "own.bin"))
    return folder / "own.bin"


def test_a_users_bin_gives_the_vectors_that_fasttext_gives(binary, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    sentences = ["a bíróság ítélete", "árvíztűrő tükörfúrógép", "ő", "日本語 𝔘nicode"]
    ours = load_model(binary).lexicon("hu").encode(sentences).vectors
    theirs = np.array([fasttext.load_model(str(binary)).get_sentence_vector(text) for text in sentences])
    assert ours == pytest.approx(theirs / np.linalg.norm(theirs, axis=1, keepdims=True), abs=0.01)
    assert kivonat.extract(TEXTS[0], model=binary).made_by.model.startswith("fasttext-")


def test_a_full_cache_changes_no_vector(monkeypatch):
    sentences = [*TEXTS[0].split("\n"), TEXTS[1], "", "vége"]
    roomy = lexicon.Lexicon(default_model("hu").vectors, "hu").encode(sentences)
    monkeypatch.setattr(lexicon, "_CACHED_WORDS", 300)
    monkeypatch.setattr(lexicon, "_CHARACTERS_AT_ONCE", 400)
    cramped = lexicon.Lexicon(default_model("hu").vectors, "hu").encode(sentences)
    assert cramped.vectors == pytest.approx(roomy.vectors, abs=1e-5)
    assert (cramped.terms.tolist(), cramped.bounds.tolist()) == (roomy.terms.tolist(), roomy.bounds.tolist())


def test_default_models_are_compact_and_know_related_words():
    folders = [default_model(language).folder for language in LANGUAGES]
    assert sum(path.stat().st_size for folder in folders for path in folder.iterdir()) <= 15_000_000
    wage, salary, forest = default_model("hu").lexicon("hu").encode(["munkabér", "illetmény", "erdő"]).vectors
    assert len(wage) == 100
    assert wage @ salary > wage @ forest + 0.15


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("rows.npy", "x", "damaged"),
        ("model.json", '{"format": 99}', "format 99"),
        ("model.json", "", "no usable"),
    ],
)
def test_a_spoiled_model_is_refused(tmp_path, name, content, message):
    folder = shutil.copytree(default_model("en").folder, tmp_path / "model")
    (folder / name).write_text(content)
    with pytest.raises(kivonat.SetupError, match=message):
        open_model(folder)


def test_tokens_are_looked_up_as_they_are_encoded_even_past_a_full_cache(monkeypatch):
    found = tokens_of(TEXTS[0])
    expected = default_model("hu").lexicon("hu").encode(TEXTS[0].split())
    monkeypatch.setattr(lexicon, "_CACHED_WORDS", 100)
    monkeypatch.setattr(lexicon, "_CHARACTERS_AT_ONCE", 120)
    cramped = lexicon.Lexicon(default_model("hu").vectors, "hu")
    vectors, rarities = cramped.look_up(TEXTS[0], found.starts, found.ends)
    assert np.allclose(vectors, expected.vectors, atol=1e-6)
    assert rarities.tolist() == expected.rarities.tolist()
