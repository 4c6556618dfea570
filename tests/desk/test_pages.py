"""The desk in Chromium, and its API, on one server."""

import httpx
import msgspec
import pytest
from playwright.sync_api import expect

from tests.desk.conftest import FIRST, REWORDED, TEXT, Desk
from tests.search.conftest import result
from tests.stream.harness import Running, eventually
from tests.web.conftest import address_of, places

WRONG = "A felperes 9.999.000 forint megtérítését kérte. <b>Jelölés</b>"


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("desk")
    desk = Desk(str(folder / "index"), folder)
    card = result("a", TEXT)
    unsure = msgspec.structs.replace(
        card, id="unsure", brief=msgspec.structs.replace(card.brief, confidence=0.1)
    )
    others = [msgspec.structs.replace(card, id=name) for name in ("shared", "api", "corrected")]
    desk.index(result("wrong", TEXT, summary=WRONG), unsure, *others)
    desk.folder = folder
    return desk


@pytest.fixture(scope="module")
def site(desk):
    server = Running(desk.folder / "log", ["serve", *places(desk.folder), "--port", 0])
    yield address_of(server)
    assert server.stop() == 0
    assert "Traceback" not in server.output


def save(page, editor):
    page.get_by_label("Az Ön neve").fill(editor)
    with page.expect_navigation():
        page.get_by_role("button", name="Mentés és jóváhagyás").click()


def test_going_through_the_queue_by_keyboard(site, page, desk):
    def press(key):
        with page.expect_navigation():
            page.keyboard.press(key)

    page.goto(f"{site}/review/queue")
    press("n")
    assert "id=wrong" in page.url
    expect(page.locator("#summary")).to_contain_text("Ellentmond a határozatnak")
    expect(page.locator("#summary")).to_contain_text("<b>Jelölés</b>")
    expect(page.locator("form.desk aside")).to_contain_text("Billentyűk: e a tárgyhoz")
    page.get_by_label("Az Ön neve").fill("Anna")
    page.keyboard.press("Escape")
    press("a")
    assert "id=unsure" in page.url
    for key in ("Shift+J", "Space", "e", "Control+a"):
        page.keyboard.press(key)
    page.keyboard.type("Elkésett <i>felmondás")
    press("Enter")
    assert "id=unsure" not in page.url
    assert [each.action for name in ("wrong", "unsure") for each in desk.changes.history(name)] == [
        "approve",
        "edit",
    ]

    page.go_back()
    page.reload()
    assert page.locator("[name=sentence]:checked").count() == 3
    assert page.get_by_label("Tárgy", exact=True).input_value() == "Elkésett <i>felmondás"
    page.goto(f"{site}/decision?id=unsure")
    expect(page.locator("h1")).to_have_text("Elkésett <i>felmondás")
    expect(page.locator("#extract .made")).to_contain_text("Szerkesztett kivonat · Anna")
    assert page.locator("#extract .machine").count() == 0
    eventually(lambda: desk.indexed().result("unsure").edited)

    page.get_by_role("link", name="A kivonat javítása").click()
    page.get_by_role("button", name="Az utolsó módosítás visszavonása").click()
    expect(page.locator("#extract .made")).to_have_text("Gépi kivonat")


def test_neither_of_two_editors_overwrites_the_other_unknowingly(site, page, browser, desk):
    with browser.new_context(locale="hu-HU") as context:
        other = context.new_page()
        for each in (page, other):
            each.goto(f"{site}/review/edit?id=shared")
        page.get_by_label("Tárgy", exact=True).fill("Anna tárgya")
        page.get_by_label("Ki nyert").select_option("dismissed")
        save(page, "Anna")
        other.get_by_label("Tárgy", exact=True).fill("Béla tárgya")
        save(other, "Béla")
        expect(other.get_by_role("alert")).to_contain_text("Nem mentettük")
        expect(other.locator("#history")).to_contain_text("Anna tárgya")
        assert desk.library.result("shared").brief.subject == "Anna tárgya"
        save(other, "Béla")
    brief = desk.library.result("shared").brief
    assert (brief.subject, brief.merits) == ("Béla tárgya", "dismissed")


def test_a_form_comes_back_as_typed_but_never_with_sentences_of_another_text(site, page, desk):
    page.goto(f"{site}/review/edit?id=corrected")
    page.get_by_label(FIRST).uncheck()
    page.get_by_label("A határozat kelte").fill("6/5/24")
    save(page, "Anna")
    expect(page.get_by_role("alert")).to_have_text("A dátumot így írja: 2025-10-01.")
    assert not page.get_by_label(FIRST).is_checked()
    page.get_by_label("A határozat kelte").fill("2025. 03. 04.")
    desk.index(result("corrected", REWORDED, 2))
    save(page, "Anna")
    expect(page.get_by_role("alert")).to_contain_text("Nem mentettük")
    assert page.locator("[name=sentence]:checked").count() == 4
    save(page, "Anna")
    assert desk.library.result("corrected").edited.fields == ["decided"]


def test_the_api(site):
    def edit(**fields):
        return httpx.post(f"{site}/api/edits", json={"id": "api", "version": 1, "editor": "Anna"} | fields)

    assert edit(subject="Első").json()["edited"]["by"] == "Anna"
    refused = [
        edit(version=2, subject="x"),
        edit(id="none", subject="x"),
        edit(merits="won"),
        edit(subjcet="x"),
        edit(editor=" ", subject="x"),
        edit(action="undo", subject="x"),
        edit(editor="Béla", subject="x", revision=0),
        edit(editor="Béla", subject="x"),
    ]
    assert [each.status_code for each in refused] == [409, 404, 422, 422, 422, 422, 409, 409]
    assert "Anna has set `subject`" in refused[-1].json()["error"]
    assert edit(editor="Béla", subject="Második", revision=1).json()["brief"]["subject"] == "Második"
    assert [each["editor"] for each in httpx.get(f"{site}/api/edits?id=api").json()] == ["Anna", "Béla"]
    assert "api" not in [each["id"] for each in httpx.get(f"{site}/api/queue").json()]
    asked = httpx.post(
        f"{site}/api/ask", json={"question": "Elkésett-e az azonnali hatályú felmondás?", "limit": 20}
    )
    replies = {each["id"]: each for part in asked.json() for each in part["answers"] + part["related"]}
    assert replies["api"]["brief"]["subject"] == "Második"


def test_an_answer_from_an_edited_card_says_so(site):
    edit = {"id": "api", "version": 1, "editor": "Dóra", "court": "Kúria"}
    assert httpx.post(f"{site}/api/edits", json=edit | {"case_number": "Mfv.II.19.902/2024/5."}).is_success
    assert (
        "<bdi>Dóra</bdi>"
        in httpx.post(f"{site}/ask", data={"question": "Mfv.II.19.902/2024/5.", "limit": 20}).text
    )
