"""What people enter is kept once: in Chromium, with Back, reload and two people."""

import threading
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest
import uvicorn

from kivonat.ask.adviser import Adviser
from kivonat.ask.ranking import Steps
from kivonat.desk import cloze_sheets
from kivonat.desk.feedback import Feedback
from kivonat.desk.training_rows import training_rows
from kivonat.models.asker import asker_of
from kivonat.search.library import Library
from kivonat.search.opening import open_index
from kivonat.stages.setup import Setup
from kivonat.web.app import build_app, listen
from kivonat.web.site import Site
from tests.search.conftest import fill
from tests.search.test_backends import EXAMPLES
from tests.support import ROOT

BITE = EXAMPLES[2]
QUESTION = "Megharapott a szomszéd kutyája,\nkaphatok kártérítést?"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    index = str(tmp_path_factory.mktemp("entries") / "index")
    fill(Library(open_index(index, to_write=True)), *EXAMPLES).index.close()
    return Library(open_index(index))


@pytest.fixture(scope="module")
def app():
    return build_app(None, None, 10**6)


@pytest.fixture(scope="module")
def address(app):
    listener = listen("127.0.0.1", 0, 0)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}"
    running = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=3))
    thread = threading.Thread(target=running.run, args=([listener],))
    thread.start()
    yield address
    running.should_exit = True
    thread.join()


@pytest.fixture(autouse=True)
def site(app, library, tmp_path):
    """The one server gets a new store for each test."""
    feedback = Feedback(tmp_path / "feedback.sqlite")
    adviser = Adviser(library, asker_of(None), Steps())
    app.state.site = Site(library, adviser, feedback, Setup(), None, False)
    return app.state.site


@pytest.fixture
def other(browser):
    """A second person's browser."""
    with browser.new_context(locale="hu-HU") as context:
        yield context.new_page()


@pytest.fixture
def editors(site, address, page, other):
    for name, own in [("Anna", page), ("Béla", other)]:
        own.request.post(f"{address}/login", form={"token": site.logins.add(name)[1], "next": "/try"})


def press(page, name="Küldés"):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).first.click()


def is_thanked(page):
    return "Köszönjük" in page.locator("main").inner_text()


def stored(site, table, *columns):
    return [tuple(row[name] for name in columns) for row in site.feedback.rows(table)]


def in_the_address(page, name):
    return parse_qs(urlsplit(page.url).query)[name][0]


def grade(page, *grades):
    for number, each in enumerate(grades):
        page.locator(f"[name=grade{number}][value='{each}']").check()
    press(page)


def rate(page, rating):
    page.locator(f"[name=rating][value='{rating}']").check()
    press(page)


def test_a_corrected_pick_replaces_that_editors_own(site, address, editors, page, other):
    first, second, third = (each.text for each in BITE.sentences[1:4])
    for own, text in [(page, first), (other, third)]:
        own.goto(f"{address}/review/pick?id=bite")
        assert own.locator(":checked").count() == 0
        own.get_by_label(text).check()
        press(own)
        assert is_thanked(own)
    page.reload()
    assert (page.get_by_label(first).is_checked(), is_thanked(page)) == (True, False)
    page.get_by_label(first).uncheck()
    page.get_by_label(second).check()
    press(page)
    (row,) = training_rows(site.feedback, site.library.index, print, with_picks=True)
    assert row["references"] == [third, second]


def test_back_shows_the_same_review_and_a_corrected_grade_replaces(site, address, editors, page, other):
    page.goto(f"{address}/review")
    decision, shown = in_the_address(page, "id"), page.locator(".columns").inner_text()
    grade(page, 1, 2, 3)
    assert is_thanked(page)
    assert in_the_address(page, "id") != decision
    other.goto(f"{page.url}&saved=1")
    assert not is_thanked(other)
    page.go_back()
    assert page.locator(".columns").inner_text() == shown
    page.reload()
    assert [each.input_value() for each in page.locator(":checked").all()] == ["1", "2", "3"]
    sheet = page.url
    grade(page, 1, 3, 5)

    other.goto(f"{address}/review")
    assert in_the_address(other, "id") == decision  # so that agreement can be measured
    other.goto(sheet)
    assert other.locator(":checked").count() == 0
    grade(other, 1, 3, 5)
    assert stored(site, "reviews", "editor", "decision", "grade") == [
        (name, decision, each) for name in ("Anna", "Béla") for each in (1, 3, 5)
    ]
    page.goto(f"{address}/review/report")
    assert page.locator("#agreement tr").last.inner_text().split() == ["Anna,", "Béla", "1", "1.00"]


def test_a_browser_without_a_name_is_dealt_each_decision_once(site, address, page, other):
    page.goto(f"{address}/review")
    dealt = []
    for _ in EXAMPLES:
        dealt.append(in_the_address(page, "id"))
        grade(page, 3, 3, 3)
    assert sorted(dealt) == sorted(each.id for each in EXAMPLES)
    assert is_thanked(page)
    assert "minden itteni határozatot értékelt" in page.locator("main").inner_text()
    other.goto(f"{address}/review")
    grade(other, 3, 3, 3)
    (pair,) = httpx.get(f"{address}/api/report").json()["agreement"]
    assert (pair["decisions"], pair["kappa"]) == (1, None)


def test_each_reader_has_one_rating_and_only_they_are_thanked(site, address, page, other):
    page.goto(f"{address}/decision?id=bite")
    assert page.context.cookies() == []
    rate(page, 1)
    assert is_thanked(page)
    other.goto(page.url)
    assert (is_thanked(other), other.locator(":checked").count()) == (False, 0)
    page.reload()
    assert (is_thanked(page), page.locator(":checked").input_value()) == (False, "1")
    page.go_back()
    rate(page, 4)
    rate(other, 2)
    assert stored(site, "ratings", "rating") == [(4,), (2,)]


def test_a_double_click_counts_once_and_each_call_of_the_api_counts(site, address, page):
    page.goto(f"{address}/decision?id=bite")
    form = page.locator("#rating").evaluate("form => Object.fromEntries(new FormData(form))")
    for _ in range(2):
        assert httpx.post(f"{address}/rate", data=form | {"rating": 1}).status_code == 303
        httpx.post(f"{address}/api/ratings", json={"id": "bite", "version": 1, "rating": 5})
    assert sorted(stored(site, "ratings", "rating")) == [(1,), (5,), (5,)]
    of_another_card = form | {"rating": 1, "method": "edited"}
    assert httpx.post(f"{address}/rate", data=of_another_card).status_code == 409


def test_an_answers_grade_counts_once_and_keeps_its_context(site, address, page, other):
    for own in (other, page):
        own.goto(f"{address}/ask")
        own.locator("textarea").fill(QUESTION)
        press(own, "Kérdezek")
        press(own, "Közeli")
    page.reload()
    page.go_back()
    press(page, "Találó")
    assert page.locator("[aria-pressed=true]").all_inner_texts() == ["Találó"]
    page.get_by_role("searchbox").fill("És mennyit?")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.locator("textarea").fill("És mennyi jár?")
    press(page, "Kérdezek")
    assert "Előzmény: Megharapott" in page.locator("main").inner_text()
    press(page, "Közeli")
    assert stored(site, "answers", "question", "after", "grade") == [
        (QUESTION, "", "near"),
        (QUESTION, "", "right"),
        ("És mennyi jár?", QUESTION, "near"),
    ]


def answer_cloze(page, choice):
    for gap in page.locator("select").all():
        gap.select_option(str(choice))
    page.locator("[name=ease][value='4']").check()
    press(page)


def test_readers_share_a_cloze_sheet_and_their_first_answers_stand(site, address, page, other):
    site.logins.add("Anna")  # which locks the editors' pages
    page.goto(f"{address}/review/cloze?id=bite")
    sheet, gaps = page.url, page.locator(".gaps").text_content()
    assert page.locator(".tabs").count() == 0
    answer_cloze(page, 0)
    first = site.feedback.rows("cloze")
    page.reload()
    assert is_thanked(page)
    page.go_back()
    assert (page.url, page.locator(".gaps").text_content()) == (sheet, gaps)
    answer_cloze(page, 1)
    assert (is_thanked(page), "nem mentettük" in page.get_by_role("status").inner_text()) == (False, True)
    page.goto(sheet)
    assert "már kitöltötte" in page.get_by_role("status").inner_text()
    assert site.feedback.rows("cloze") == first

    other.goto(sheet.replace("/review", ""))
    assert other.locator(".gaps").text_content() == gaps
    answer_cloze(other, 1)
    assert (is_thanked(other), len(site.feedback.rows("cloze"))) == (True, 2)


def test_opening_cloze_again_and_again_does_not_fill_the_store(site, address, monkeypatch):
    monkeypatch.setattr(cloze_sheets, "MOST_SHEETS", 4)
    with httpx.Client(base_url=address, follow_redirects=True) as reader:
        first = reader.get("/cloze?id=bite").url
        sheets = site.feedback.rows("cloze_sheets")
        assert (reader.get(first).status_code, site.feedback.rows("cloze_sheets")) == (200, sheets)
        assert reader.get(first.copy_set_param("id", "penalty")).status_code == 404
        for _ in range(3):
            reader.get("/cloze?id=bite").raise_for_status()
        assert (len(site.feedback.rows("cloze_sheets")), reader.get(first).status_code) == (4, 404)


def test_a_file_never_overrides_pasted_text(address, page):
    file, pasted = ROOT / "examples/first-instance-dog-bite.txt", EXAMPLES[0]
    page.goto(f"{address}/try")
    page.set_input_files("[type=file]", file)
    press(page, "Kivonat készítése")
    page.go_back()
    assert page.locator("[type=file]").input_value() == ""
    page.set_input_files("[type=file]", file)
    page.locator("textarea").evaluate("(box, text) => box.value = text", pasted.text)
    press(page, "Kivonat készítése")
    assert "Szöveg és fájl is" in page.get_by_role("alert").inner_text()
    press(page, "Kivonat készítése")
    assert pasted.case_number in page.locator(".particulars").inner_text()


def test_a_full_box_with_line_breaks_is_accepted(site, address, page):
    def fill_up(start):
        box = page.locator("textarea")
        text = (start + "\n„ő”" * 5000)[: int(box.get_attribute("maxlength"))]
        box.evaluate("(box, text) => box.value = text", text)
        return text

    page.goto(f"{address}/decision?id=bite")
    comment = fill_up("\n")
    rate(page, 3)
    assert stored(site, "ratings", "comment") == [(comment,)]
    assert page.locator("textarea").input_value() == comment

    page.goto(f"{address}/ask")
    question = fill_up(QUESTION)
    press(page, "Kérdezek")
    press(page, "Közeli")
    assert stored(site, "answers", "question") == [(question,)]

    page.goto(address)
    page.locator("summary").nth(1).click()
    fill_up(QUESTION)
    press(page, "Hasonló ügyek")
    assert "id=bite" in page.locator("article h2 a").first.get_attribute("href")
