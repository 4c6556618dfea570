"""The three verdicts. The summaries were written for these tests, about the fictional examples."""

import pytest

from tests.stages.test_check import check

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
QUOTED = "A felperes hűtőházat épített az alperesnek, aki a végszámlát nem fizette ki."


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
        "A felperesnek hűtőházat épített az alperes, aki a végszámlát nem fizette ki.",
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
