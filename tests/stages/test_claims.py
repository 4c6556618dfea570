"""The three verdicts. The summaries were written for these tests, about the fictional examples."""

from pathlib import Path

import numpy as np
import pytest

from kivonat.checking.leads import standing_of
from kivonat.lab.cases import prepare
from kivonat.lab.corpus import read_examples
from kivonat.lab.verdict_scores import verdict_scores
from kivonat.models.doubts import Doubts
from kivonat.models.folder import default_model
from kivonat.stages.setup import Setup
from tests.stages.test_check import check
from tests.support import ROOT

TEXT = """Szegedi Ítélőtábla
Gf.III.39.811/2019/6. szám
A Szegedi Ítélőtábla a felperesnek az alperes ellen vállalkozói díj iránt indított perében meghozta a következő
ítéletet:
Az ítélőtábla az elsőfokú bíróság ítéletét helybenhagyja.
Indokolás
A felperes hűtőházat épített az alperesnek, aki a végszámlát nem fizette ki.
Az elsőfokú bíróság az alperest 4.200.000 forint vállalkozói díj megfizetésére kötelezte.
Az alperes fellebbezésében a kereset elutasítását kérte. A burkolat repedése miatt az átvétel megtagadható.
A fellebbezés alaptalan.
A megrendelő az átvételt nem tagadhatja meg olyan hiba miatt, amely a rendeltetésszerű használatot nem akadályozza.
Szeged, 2019. november 12.
"""  # noqa: E501
QUOTED = TEXT.splitlines()[-2]


@pytest.mark.parametrize(
    "claim",
    [
        QUOTED,
        "Az elsőfokú bíróság az alperest 4,2 millió Ft vállalkozói díj megfizetésére kötelezte.",
        "Az alperes fellebbezésében a kereset elutasítását kérte.",
    ],
)
def test_a_quotation_in_its_own_voice_is_supported(claim):
    found = check(TEXT, claim)
    assert (found.faithful, found.verdict) == (True, "supported")
    assert found.claims[0].source.text[:20] == claim[:20]


@pytest.mark.parametrize(
    "claim",
    [
        "A burkolat repedése miatt az átvétel megtagadható.",
        "Az ítélőtábla szerint a burkolat repedése miatt az átvétel megtagadható.",
    ],
)
def test_the_decisions_words_in_another_voice_are_not_supported(claim):
    assert not check(TEXT, claim).faithful


def test_claims_cover_the_summary_and_the_worst_decides():
    sentences = [QUOTED, "Az elsőfokú bíróság az alperest 9 millió forint megfizetésére kötelezte."]
    summary = " ".join(sentences)
    found = check(TEXT, summary)
    assert [summary[claim.start : claim.end] for claim in found.claims] == sentences
    assert [claim.verdict for claim in found.claims] == ["supported", "contradicted"]
    assert (found.faithful, found.verdict) == (False, "contradicted")
    assert [finding.text for finding in found.findings] == ["9 millió forint"]


@pytest.mark.parametrize("amount", ["€4.200.000", "EUR 4.200.000", "$4,2 millió"])
def test_a_currency_before_its_figure_is_read(amount):
    sentence = "Az elsőfokú bíróság az alperest {} vállalkozói díj megfizetésére kötelezte."
    found = check(TEXT, sentence.format(amount))
    assert [(each.text, each.problem) for each in found.findings] == [(amount, "extrinsic")]
    assert found.repaired == sentence.format("4.200.000 forint")


@pytest.mark.parametrize(("total", "is_wrong"), [("összesen 5", False), ("összesen 6", True), ("5", True)])
def test_a_total_is_added_up(total, is_wrong):
    text = TEXT.replace("4.200.000 forint", "2.000.000 forint kötbér és 3.000.000 forint")
    found = check(text, f"Az elsőfokú bíróság az alperest {total} millió forint megfizetésére kötelezte.")
    assert (found.verdict == "contradicted") == is_wrong


@pytest.mark.parametrize(
    ("kind", "lead", "standing"),
    [
        ("party", 2, "beaten"),
        ("party", -0.1, "close"),
        ("party", -2, "clear"),
        ("negation", 2, "close"),
        ("negation", -2, "clear"),
    ],
)
def test_the_best_twin_decides_how_a_claim_stands(kind, lead, standing):
    claim = np.zeros((5, 6))
    assert standing_of(claim, [(kind, claim + 9), (kind, claim - lead)]) == standing


def test_a_claim_and_its_exchange_are_not_both_supported():
    claims = ["A felperes az alperesnek épített hűtőházat.", "Az alperes a felperesnek épített hűtőházat."]
    assert [check(TEXT, claim).faithful for claim in claims] == [True, False]


def test_the_default_model_on_decisions_that_it_never_saw():
    model, path = default_model("hu"), Path(__file__).parents[1] / "fixtures/written.jsonl"
    cases = [prepare(example, Setup()) for example in read_examples([path], pytest.fail)]
    assert not model.part(Doubts, "hu").has_seen(case.source.text for case in cases)
    scores = verdict_scores((case, model) for case in cases)
    assert scores["wrong summaries passed"] <= 3
    assert scores["wrong sentences supported"] <= 8.5
    assert scores["right sentences contradicted"] <= 5
    assert scores["wrong sentences contradicted"] >= 33
    assert scores["right sentences supported"] >= 35


def test_a_short_claim_with_half_its_words_new_is_not_supported():
    text = (ROOT / "examples/first-instance-dog-bite.txt").read_text("utf-8")
    assert check(text, "A kutya ugatott.").verdict == "unverified"
