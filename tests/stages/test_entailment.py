"""The entailment extra. The claims were written for these tests."""

import os
import sys
from importlib.util import find_spec

import pytest
from msgspec.structs import replace

from kivonat.checking.claims import Evidence
from kivonat.checking.entailed import MOST_CLAIMS, EntailmentOpinion
from kivonat.errors import SetupError
from kivonat.models.entailment import EntailmentWeights
from kivonat.models.folder import default_model
from kivonat.stages.setup import Setup
from tests.stages.test_claims import TEXT
from tests.stream.harness import flags
from tests.support import json_lines, kivonat, write_rows

needs_the_extra = pytest.mark.skipif(not find_spec("transformers"), reason="needs the entailment extra")

PASSAGE = "A megrendelő az átvételt nem tagadhatja meg olyan hiba miatt, amely a használatot nem akadályozza."
RIGHT = "A használatot nem akadályozó hiba miatt a megrendelő nem utasíthatja vissza az átvételt."
WRONG = "A megrendelő bármilyen apró hiba miatt visszautasíthatja az átvételt."


def undecided(claim):
    return Evidence(claim, [PASSAGE], -0.5, "unverified")


def test_the_option_names_its_missing_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    Setup().verify()
    with pytest.raises(SetupError, match=r"\.\[entailment\]"):
        Setup(entailment=True).verify()


@pytest.mark.slow
@needs_the_extra
def test_the_model_decides_what_the_words_left_open():
    part = default_model("hu").part(EntailmentWeights, "hu")
    opinion = EntailmentOpinion(part)
    right, wrong, too_long = opinion([undecided(RIGHT), undecided(WRONG), undecided(RIGHT * 10)])
    assert (right, too_long) == ("supported", "unverified")
    assert wrong != "supported"
    assert opinion([undecided(RIGHT)] * (MOST_CLAIMS + 1))[-2:] == ["supported", "unverified"]
    with pytest.raises(SetupError, match="another entailment model"):
        EntailmentOpinion(replace(part, made_for=0))


@pytest.mark.slow
@needs_the_extra
def test_the_worker_asks_the_model(cluster, tmp_path):
    rows = write_rows(tmp_path / "a.jsonl", [{"id": "a", "text": TEXT, "summary": f"{RIGHT} {WRONG}"}])
    done = kivonat("run", rows, "--json", *flags(cluster), env=os.environ | {"KIVONAT_ENTAILMENT": "1"})
    assert done.returncode == 0, done.stderr
    (without,) = json_lines(kivonat("check", rows, "--json").stdout)
    claims = json_lines(done.stdout)[0]["check"]["claims"]
    assert [claim["verdict"] for claim in claims] == ["supported", "contradicted"]
    assert claims != without["claims"]
