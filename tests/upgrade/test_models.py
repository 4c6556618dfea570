"""What a model of the release has learned still has its effect."""

import pytest

import kivonat as api
from tests.ask.test_ask import archive_row
from tests.lab.test_train import EXAMPLES, pet_rows
from tests.stream.harness import TEXT
from tests.support import json_lines, kivonat, write_rows


def trained(release, folder, rows, *options):
    corpus = write_rows(folder / "corpus.jsonl", rows)
    return folder / "model", release.kivonat("train", corpus, "--out", folder / "model", *options).stderr


def chosen(text, **options):
    return [sentence.text for sentence in api.extract(text, **options).sentences]


@pytest.mark.parametrize("field", ["references", "headnote"])
def test_its_ranker_still_prefers_what_it_was_taught(release, tmp_path, field):
    *taught, unseen = pet_rows(field)
    model, said = trained(release, tmp_path, taught)
    assert "Trained the ranker" in said
    assert unseen[field] in chosen(unseen["text"], model=model)
    assert unseen[field] not in chosen(unseen["text"])


def test_an_english_model_with_the_ranker_that_lacked_five_weights(release, tmp_path):
    model, said = trained(release, tmp_path, [{"id": "a", "language": "en", "text": TEXT}])
    assert "Keeping the default ranker" in said
    result = api.extract(TEXT, model=model)
    assert result.made_by.model.startswith("en-")
    assert len(result.sentences) == 4


WITHOUT_WEIGHTS = """
import shutil, sys
from pathlib import Path
from kivonat.models.checker import Selector
from kivonat.models.folder import open_model, write_manifest

folder = Path(shutil.copytree(*sys.argv[1:]))
lengths, selector = open_model(folder).manifest.subword_lengths, Selector.load(folder)
selector.weights = {kind: dict.fromkeys(weights, 0) for kind, weights in selector.weights.items()}
selector.save(folder)
write_manifest(folder, "hu", lengths)
"""


def test_its_selector_still_finds_a_value_in_the_wrong_place(release, tmp_path):
    model, said = trained(release, tmp_path, pet_rows("references"), "--only", "selector")
    assert "Trained the selector" in said
    release.python(WITHOUT_WEIGHTS, model, tmp_path / "zeroed")
    text = (EXAMPLES / "first-instance-dog-bite.txt").read_text("utf-8")
    rent = "A felperes a garázs bérletéért havonta {} forintot fizetett a szomszédjának."
    roof = "A tető javítása a szakértő számítása szerint 917 000 forintba került."
    text = text.replace("kellett", f"kellett. {rent.format('43 000')} {roof} Erről dönteni kellett", 1)
    decision = api.Decision("a", text, summary=rent.format("917 000"))
    assert api.extract(decision, model=model).check.repaired == rent.format("43 000")
    assert api.extract(decision, model=tmp_path / "zeroed").check.repaired != rent.format("43 000")


@pytest.mark.parametrize("good", ["best", "chat"])
def test_its_asker_still_prefers_what_it_was_taught(release, tmp_path, good):
    topics = "passport visa licence permit lease contract card policy membership".split()
    *taught, unseen = map(archive_row, range(len(topics)), topics)
    for answer in (each for row in taught for related in row["related"] for each in related["answers"]):
        answer["good_for_query"] = answer["id"].endswith(good)
    model, _ = trained(release, tmp_path, taught, "--qa", "--no-encoder")
    done = kivonat("rerank", write_rows(tmp_path / "new.jsonl", [unseen]), "--model", model, "--json")
    assert json_lines(done.stdout)[0]["answers"][0] == f"8-{good}"
