"""Verdicts on the terminal and in the exit status."""

import pytest
from msgspec.structs import replace

import kivonat
from kivonat.cli.cards import print_result
from kivonat.cli.check import check
from kivonat.messages import Check
from tests.support import write_rows

RULING = "The court ordered the tenant to pay $4,500 in rent and $300 in costs."
TEXT = f"The tenant owed rent of $4,500 for March. {RULING}"
SUMMARIES = {
    "supported": RULING,
    "contradicted": "The court ordered the tenant to pay $5,400 in rent.",
    "unverified": "The tenant apologised.",
    "refused": " ",
}


def rows(folder, *names):
    return write_rows(
        folder / "rows.jsonl", [{"id": name, "text": TEXT, "summary": SUMMARIES[name]} for name in names]
    )


@pytest.mark.parametrize(
    ("names", "fail_on", "status"),
    [
        ("contradicted unverified", None, 0),
        ("supported unverified", "contradicted", 0),
        ("contradicted supported", "contradicted", 3),
        ("supported", "unverified", 0),
        ("unverified", "unverified", 3),
        ("contradicted", "unverified", 3),
        ("refused supported", "unverified", 1),
        ("refused contradicted", "contradicted", 3),
    ],
)
def test_a_script_can_fail_on_a_verdict(tmp_path, names, fail_on, status):
    assert check(rows(tmp_path, *names.split()), fail_on=fail_on) == status


def test_each_claim_stands_beside_its_passage(tmp_path, capsys):
    check(rows(tmp_path, "contradicted"))
    assert capsys.readouterr().out.splitlines() == [
        "contradicted  contradicted",
        f"  contradicted › {SUMMARIES['contradicted']}",
        "    ! extrinsic (amount): $5,400 → $4,500",
        f"    source: {RULING}",
        "  repaired: The court ordered the tenant to pay $4,500 in rent.",
    ]


def test_faithful_without_a_verdict_is_not_shown_as_approval(capsys):
    result = kivonat.extract(kivonat.Decision("a", TEXT, summary=RULING))
    print_result(result, as_json=False)
    assert "The summary  supported" in capsys.readouterr().out
    print_result(replace(result, check=Check(faithful=True)), as_json=False)
    shown = capsys.readouterr().out
    assert ("The summary  unverified (not approved" in shown, "supported" in shown) == (True, False)


def test_an_extract_s_sentences_are_its_claims():
    result = kivonat.extract(TEXT)
    extract = "\n".join(each.text for each in result.sentences)
    assert result.check.verdict == "supported"
    assert [(extract[each.start : each.end], each.source.start) for each in result.check.claims] == [
        (each.text, each.start) for each in result.sentences
    ]
