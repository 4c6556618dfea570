"""Summaries and sources that are little but values."""

import pytest

from kivonat.checking import values
from kivonat.messages import Decision
from kivonat.stages.check import check_written
from kivonat.stages.setup import Setup
from tests.stages.test_structure import example

KINDS = {
    "amounts": lambda n: f"{n + 1}.007 forint",
    "dates": lambda n: f"{1900 + n % 120}. május {n % 28 + 1}-én",
    "names": lambda n: "Kis " + "".join(chr(ord("a") + int(digit)) for digit in str(n)).title() + "os",
    "provisions": lambda n: f"a Ptk. 6:{n + 1}. §",
    "negations": lambda n: "nem jó" if n % 3 else "jó",
    "parties": lambda n: f"1-{n % 90 + 2}. r. alperes",
}


def listed(kind, count, between):
    return f"A bíróság szerint {between.join(map(KINDS[kind], range(count)))} a helyes."


def check(text, summary):
    return check_written(Decision("a", text, language="hu", summary=summary), Setup())


@pytest.mark.parametrize("between", [" meg ", " volt. Itt "])
@pytest.mark.parametrize("kind", KINDS)
def test_many_against_many_are_unverified_before_any_is_weighed(kind, between, monkeypatch):
    monkeypatch.setattr(values, "contrast", lambda *_: pytest.fail("a value was weighed"))
    found = check(listed(kind, 1200, ", "), listed(kind, 650, between))
    assert (found.verdict, found.faithful, found.findings) == ("unverified", False, [])


def test_a_few_are_checked_against_a_long_table():
    found = check(listed("amounts", 3000, ", "), "A bíróság szerint 12.345 forint a helyes.")
    assert [(each.text, each.problem) for each in found.findings] == [("12.345 forint", "extrinsic")]


def test_a_quoted_table_costs_nothing():
    table = listed("amounts", 1100, ", ")
    assert check(table, table).faithful


def test_prose_of_the_greatest_length_is_checked():
    text = example("civil-review-hidden-defect.txt")
    summary = ("A kár 12.345 forint. " + text.replace(" a ", " a zöld ") * 5)[:20_000]
    assert len(summary) == 20_000
    assert check(text * 3, summary).findings[0].text == "12.345 forint"
