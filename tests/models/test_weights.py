import subprocess
import sys

import msgspec
import pytest
from msgspec.structs import replace

import kivonat as api
from kivonat.ask.ranking import scores_of
from kivonat.models.checker import ContrastWeights, Support
from kivonat.models.folder import copy_model, default_model, write_manifest
from kivonat.models.ranker import Plan, Ranker
from kivonat.web.api import SCHEMAS
from tests.support import ROOT

TEXT = (ROOT / "examples/first-instance-dog-bite.txt").read_text("utf-8")
SUMMARY = "A bíróság 77 000 forintot ítélt meg. A tarka zsiráf vidáman hegedült a padláson."


def model_with(part, folder):
    if isinstance(part, Ranker):  # the card is chosen without it, and a match for summaries with it
        part = replace(part, plan=Plan(tells_story=False))
    lengths = copy_model(default_model("hu"), folder)
    part.save(folder)
    write_manifest(folder, "hu", lengths)
    return folder


@pytest.mark.parametrize(
    ("kind", "name"),
    [(Ranker, "textrank"), (Ranker, "cue retells"), (Support, "apart"), (ContrastWeights, "gloss")],
)
def test_a_missing_weight_is_named(tmp_path, kind, name):
    part = kind.load(default_model("hu").folder)
    for weights in part.weights.values() if kind is ContrastWeights else [part.weights]:
        del weights[name]
    with pytest.raises(api.SetupError, match=f"no weight for `{name}`"):
        api.extract(api.Decision("a", TEXT, summary=SUMMARY), model=model_with(part, tmp_path))


def test_a_weight_for_an_unknown_feature_is_named(tmp_path):
    ranker = Ranker.load(default_model("hu").folder)
    ranker.weights["rhymes"] = (1, 1, 1)
    with pytest.raises(api.SetupError, match="this release lacks: `rhymes`"):
        api.extract(TEXT, model=model_with(ranker, tmp_path))


def test_the_asker_needs_a_weight_for_each_feature():
    with pytest.raises(api.SetupError, match="no weight for `rhymes`"):
        scores_of([{"recall": 1, "rhymes": 1}], {"recall": 1})


def test_a_part_of_a_later_format_is_refused(tmp_path):
    (tmp_path / Support.FILE).write_bytes(msgspec.msgpack.encode({"format": 99, "weights": {}}))
    with pytest.raises(api.SetupError, match="format 99"):
        Support.load(tmp_path)


def test_the_api_keeps_its_published_names_for_answers():
    assert SCHEMAS["Part"]["properties"]["answers"]["items"] == {"$ref": "#/components/schemas/Reply"}


def test_an_extract_loads_neither_scipy_nor_the_training_libraries():
    program = """
import sys, kivonat, kivonat.stream.worker
from kivonat.cli import extract, main
kivonat.extract(sys.stdin.read())
assert "scipy" not in sys.modules
from kivonat.cli import ask, check, serve, system
print(sorted({"sklearn", "pycrfsuite"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], input=TEXT, encoding="utf-8") == "[]\n"
