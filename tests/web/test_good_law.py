"""Warnings, the chain of appeals and a citation's link, in a real browser and on the terminal."""

import httpx
import pytest

from kivonat.search.library import Library
from kivonat.search.opening import open_index
from tests.search.conftest import fill, result
from tests.search.test_warnings import CHANGED, FIRST, SECOND
from tests.stages.test_treatments import PRECEDENT, on_review
from tests.support import kivonat


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("law")
    third = result("third", on_review(reasons=f"A kötbér csak kivételesen mérsékelhető ({PRECEDENT})."))
    fill(Library(open_index(str(folder / "index"), to_write=True)), FIRST, SECOND, third).index.close()
    return folder


def test_from_a_warning_up_the_chain_to_a_decision_that_we_lack(site, page):
    page.goto(f"{site}/?q=óvadék&lang=hu")
    notice, warning = page.locator("article .warning").all_inner_texts()
    assert notice.endswith(FIRST.not_citable)
    assert warning.startswith("Megváltoztatta: Győri Törvényszék")
    page.goto(f"{site}/decision?id=first&lang=en")
    assert page.locator("#chain li").count() == 3
    assert "the indexed decisions only" in page.locator("#chain").inner_text()
    page.locator(".warning a").click()
    assert page.locator("mark:target").inner_text() == CHANGED
    page.locator("#chain a", has_text="Pfv.III.20.300").click()
    page.locator(".text a", has_text="4.P.20.100").click()
    page.wait_for_url("**/decision?id=first")
    page.go_back()
    page.locator(".text a", has_text=PRECEDENT).click()
    assert page.locator(".notice").inner_text() == "This decision is not in the index."
    assert "Pfv.III.20.300" in page.locator("article").inner_text()


def test_answers_and_the_terminal_warn_too(site, folder):
    question = {"question": "Visszakövetelheti a bérlő az óvadékot, ha a lakásban kárt okozott?"}
    (part,) = httpx.post(f"{site}/api/ask", json=question, trust_env=False, timeout=60).json()
    reply = next(each for each in [*part["answers"], *part.get("related", [])] if each["id"] == "first")
    assert [(each["treatment"], each["by"]) for each in reply["warnings"]] == [("modifies", "second")]
    printed = " ".join(kivonat("search", "óvadék", "--index", folder / "index").stdout.split())
    assert CHANGED in printed
    assert FIRST.not_citable in printed
