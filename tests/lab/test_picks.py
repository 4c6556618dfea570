"""What editors' picks teach a model that already knows something."""

import numpy as np

import kivonat
from kivonat.choosing.keywords import roots_of
from kivonat.choosing.purposes import judge
from kivonat.lab.cases import prepare
from kivonat.lab.corpus import example_of
from kivonat.lab.train_purposes import _targets
from kivonat.models.folder import default_model
from kivonat.models.linear import chance
from kivonat.models.purposes import Purposes
from kivonat.stages.setup import Setup
from tests.support import ROOT

TEXT = (ROOT / "examples/labour-review-late-dismissal.txt").read_text("utf-8")


def test_a_good_sentence_that_was_left_off_the_card_is_not_taught_as_a_bad_one():
    card = {each.purpose: each.text for each in kivonat.extract(TEXT).sentences}
    case = prepare(example_of("a", {"id": "a", "text": TEXT, "references": [card["dispute"]]}), Setup())
    prospects, _ = judge(roots_of(case.candidates), default_model("hu").part(Purposes, "hu"))
    (_, holding, useful, _), _ = _targets(case, chance(prospects.odds).T)
    left_off = np.argmax(prospects.holding * case.candidates.spoken_by("reasoning"))
    assert 0.05 < holding[left_off] < prospects.holding[left_off]
    assert useful[case.candidates.texts.index(card["dispute"])] == 1
