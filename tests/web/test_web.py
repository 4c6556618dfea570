"""A real server, and a real browser."""

import json
import os
import re

import httpx
import pytest
from jsonschema import Draft202012Validator
from msgspec.structs import replace

from kivonat.messages import Brief, Instance
from kivonat.search.library import Library
from kivonat.search.opening import open_index
from kivonat.web.site import words_of
from tests.search.conftest import fill, result
from tests.search.test_backends import EXAMPLES
from tests.support import ROOT, json_lines, kivonat
from tests.web.conftest import address_of, places

JSON = {"Content-Type": "application/json"}
MARKUP = '<img src=x onerror="document.title=1">'
HOSTILE = replace(
    result(
        f"a/b?{MARKUP}", f"A vevő ezt írta: {MARKUP} a zálogról.", court=MARKUP, url="javascript:alert(1)"
    ),
    brief=Brief(f"Óvadék {MARKUP}", ["kézizálog", MARKUP], None, None, None, [Instance(MARKUP, None, None)]),
)
# Fictional, and wrapped as a PDF's text is.
WRAPPED = result(
    "wrapped",
    "Indokolás\n"
    + "".join(
        f"[{number}] A tanú elmondta, hogy a szállítmányt a megbeszélt napon a raktárba\n"
        f"vitték, ahol azt az átvevő megszámlálta, majd a {thing} a szállító-\n"
        "levélen is feltüntette.\n"
        for number, thing in enumerate(["hiányt"] * 30 + ["raklapokat", "raklapot"] * 5, 1)
    ),
    court="Mintavárosi Járásbíróság",
    case_number="1.P.20.001/2020/3.",
    decided="2020-05-06",
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    fill(Library(open_index(str(folder / "index"), to_write=True)), *EXAMPLES, HOSTILE, WRAPPED).index.close()
    return folder


def test_from_a_query_to_the_sentence_by_keyboard(site, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(site)
    page.wait_for_selector("input:focus")
    page.keyboard.type("kotbert")
    page.keyboard.press("Enter")
    page.wait_for_url("**/?q=kotbert*")
    for words in (
        "Pécsi Ítélőtábla",
        "Gf.IV.39.904/2010/5.",
        "II. fok: megváltoztatta",
        "Gépi kivonat",
        "a fél szerint",
    ):
        assert words in page.locator("article").text_content()
    sentence = page.locator("article > .sentences a").last
    text = sentence.inner_text()
    sentence.press("Enter")
    page.wait_for_url("**/decision?**")
    assert page.locator("mark:target").inner_text() == text
    assert 0 < page.locator("mark:target").bounding_box()["y"] < page.viewport_size["height"]
    page.locator(".text a", has_text="302.").click()
    assert "Gf.IV.39.904/2010/5." in page.locator("article").inner_text()
    assert all(url.startswith(site) for url in requests)


def test_filters_and_english_on_a_phone(site, page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(site)
    page.get_by_role("link", name="English").click()
    page.locator("#filters a", has_text="Kúria").click()
    assert page.get_by_role("status").inner_text().startswith("2 decisions")
    for path in ("/", "/decision?id=bite", "/ask", "/review/cloze", "/try", "/review", "/review/report"):
        page.goto(site + path)
        assert page.locator("html").get_attribute("lang") == "en"
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_form_its_filters_and_its_feed(site, page):
    page.goto(f"{site}/?lang=en&q=felperes&court=Kúria")
    page.locator("#filters a", has_text="Pécsi Ítélőtábla").click()
    assert page.get_by_role("status").inner_text().startswith("3 decisions")
    feed = httpx.get(site + page.get_by_role("link", name="Atom").get_attribute("href"))
    assert (feed.headers["content-type"], feed.text.count("<entry>")) == ("application/atom+xml", 3)
    page.get_by_text("More options").click()
    page.get_by_label("Latest date").fill("1999")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Hits without filters: 4").click()
    page.get_by_text("Search from a statement of facts").click()
    page.get_by_label("Paste the facts").fill("Megharapott a szomszéd kutyája.")
    page.get_by_role("button", name="Similar cases").click()
    assert "id=bite" in page.locator("article h2 a").first.get_attribute("href")
    assert httpx.post(f"{site}/api/facts", json={"facts": "A kutya."}).json()["hits"][0]["id"] == "bite"
    assert httpx.get(f"{site}/api/search?since=tegnap").status_code == 422


def is_on_the_screen(page, selector):
    return 0 <= page.locator(selector).first.bounding_box()["y"] < page.viewport_size["height"]


def test_from_a_match_into_the_decision_around_it_and_back(site, page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{site}/?q=raklapot+tanú&year=2020")
    passage = page.locator("#hit-wrapped .matches li").first
    assert passage.locator("mark").all_inner_texts() == ["tanú", "raklapokat"]
    assert passage.locator(".speaker").inner_text()
    number = passage.locator(".number").inner_text()
    passage.locator("a").click()
    assert is_on_the_screen(page, "mark:target")
    assert "raktárba vitték" in (opened := page.locator("mark:target").inner_text())
    assert "szállítólevélen" in opened
    assert (page.locator(".text .match").count(), page.locator(".text p").count()) == (50, 40)
    page.get_by_role("link", name="English").click()
    assert is_on_the_screen(page, "mark:target")
    page.locator("cite").click()
    reference = f"Mintavárosi Járásbíróság 1.P.20.001/2020/3. (2020. május 6.) {number}"
    assert page.evaluate("getSelection().toString()").strip() == reference
    for jump in page.locator("#outline ul a, .jumps li:last-child a, .shortcuts a[href^='#']").all():
        jump.click()
        assert is_on_the_screen(page, jump.get_attribute("href"))
    assert page.get_by_role("searchbox").input_value() == "raklapot tanú"
    page.locator("[name=rating]").first.check()
    page.get_by_role("button", name="Send").click()
    page.get_by_role("link", name="Back to the hits").click()
    assert page.url.endswith("&year=2020#hit-wrapped")


def test_switching_language_keeps_what_was_posted(site, page):
    for path, typed, shown in [
        ("/ask", "Megharapott a kutya, jár kártérítés?", "article .particulars"),
        ("/try", EXAMPLES[2].text, ".particulars"),
        ("/review/check?id=bite", EXAMPLES[2].sentences[0].text, ".particulars"),
    ]:
        page.context.clear_cookies()
        page.goto(site + path)
        page.locator("textarea").evaluate("(box, text) => box.value = text", typed)
        page.locator("main button").click()
        page.get_by_role("button", name="English").click()
        page.wait_for_selector("html[lang=en] .court")
        assert EXAMPLES[2].case_number in page.locator(shown).first.inner_text()
    page.goto(f"{site}/decision?id=none")
    page.get_by_role("link", name="Magyar").click()
    assert "Nincs ilyen határozat" in page.get_by_role("alert").inner_text()


@pytest.mark.parametrize(
    ("request_line", "options", "status", "words"),
    [
        ("GET /nowhere", {}, 404, "Nincs ilyen oldal"),
        ("GET /static/none", {}, 404, "Nincs ilyen oldal"),
        ("GET /rate", {}, 405, "így nem nyitható meg"),
        ("GET /?page=0", {}, 422, "Oldalszám: legalább 1 legyen"),
        ("GET /?page=99999", {}, 413, "Csak az első 10"),
        ("GET /decision", {}, 422, "azonosítója: hiányzik"),
        ("GET /", {"headers": {"Host": "other.example"}}, 400, "ezen a néven"),
        ("POST /rate", {"headers": {"Origin": "http://other.example"}}, 403, "Másik webhely"),
        ("POST /rate", {"content": b" " * 70_000}, 413, "64 kB"),
        ("POST /try", {"headers": {"Content-Type": "multipart/form-data"}}, 400, "A kérés hibás"),
        ("POST /try", {"files": {"file": ("a.png", b"\x89PNG")}}, 422, "A fájl kép"),
        ("POST /ask", {"data": {"question": "?"}}, 422, "nincs egyetlen szó"),
    ],
)
def test_a_refusal_is_a_hungarian_page(site, request_line, options, status, words):
    method, path = request_line.split()
    answer = httpx.request(method, site + path, **options)
    assert (answer.status_code, answer.headers["content-type"]) == (status, "text/html; charset=utf-8")
    assert words in answer.text


def test_both_languages_have_the_same_words():
    def keys(table):
        return {key: keys(value) if isinstance(value, dict) else None for key, value in table.items()}

    assert keys(words_of("hu")) == keys(words_of("en"))


def test_users_text_stays_text(site, page):
    page.goto(site)
    page.get_by_role("searchbox").fill(f"zálog {MARKUP}")
    page.keyboard.press("Enter")
    page.locator("article h2 a").first.click()
    assert MARKUP in page.locator(".text").inner_text()
    assert page.locator("img, a[href^=javascript]").count() == 0
    page.locator("[name=rating]").nth(1).check()
    page.locator("[name=comment]").fill(MARKUP)
    page.get_by_role("button", name="Küldés").click()
    page.goto(f"{site}/review/report")
    assert (MARKUP in page.locator("main").inner_text(), page.locator("img").count()) == (True, 0)


def test_a_hit_carries_its_brief_and_is_found_by_its_subject_and_keywords(site, page):
    for word in ("óvadékot", "kézizálog"):
        (hit,) = httpx.get(f"{site}/api/search", params={"q": word}).json()["hits"]
        assert hit["brief"]["keywords"] == HOSTILE.brief.keywords
    page.goto(f"{site}/?q=óvadék")
    page.get_by_role("link", name="kézizálog").click()
    assert page.locator("article h2").inner_text() == HOSTILE.brief.subject
    assert page.locator(".standing").inner_text() == "Nem ismert, ki nyert"
    (part,) = httpx.post(f"{site}/api/ask", json={"question": "Megharapott a kutya, jár kártérítés?"}).json()
    reply = part["answers"][0]
    assert (reply["brief"]["merits"], reply["dispute"]["purpose"]) == (EXAMPLES[2].brief.merits, "dispute")


def test_pasting_and_uploading(site, page):
    path = ROOT / "examples/first-instance-dog-bite.txt"
    for give in (
        lambda: page.locator("textarea").fill(path.read_text("utf-8")),
        lambda: page.set_input_files("[type=file]", path),
    ):
        page.goto(f"{site}/try")
        give()
        page.locator("main button").click()
        assert page.locator(".sentences li").count() == 4
    page.goto(f"{site}/try")
    page.locator("main button").click()
    assert "üres" in page.get_by_role("alert").inner_text()


def test_blind_review_and_picks_that_train_and_evaluate(site, page, folder, tmp_path):
    ours = EXAMPLES[2].sentences[1].text
    places_seen = set()
    for _ in range(12):
        page.goto(f"{site}/review?id=bite")
        assert page.locator(".keywords, .columns a").count() == 0
        assert page.locator("h1").inner_text() == EXAMPLES[2].case_number
        assert not re.search("jogtar|kmeans|hu-[0-9a-f]{12}", page.content())
        for number, card in enumerate(page.locator(".columns .card").all()):
            shown = re.sub(r" \[= .*?\]", "", card.inner_text())
            is_ours = all(each.text in shown for each in EXAMPLES[2].sentences)
            card.locator(f"[value='{5 if is_ours else 2}']").check()
            places_seen |= {number} if is_ours else set()
        page.locator("main button").click()
    assert len(places_seen) > 1
    reviews = httpx.get(f"{site}/api/report").json()["reviews"]
    assert (reviews["kivonat"], reviews["jogtar"]["mean"]) == ({"counts": [0, 0, 0, 0, 1], "mean": 5}, 2)

    page.goto(f"{site}/review/pick?id=bite")
    page.get_by_label(ours).check()
    page.locator("main button").click()
    exported = kivonat("feedback", "export", *places(folder)).stdout
    assert [row["references"] for row in json_lines(exported)] == [[ours]]
    assert kivonat("evaluate", "-", "--no-encoder", input=exported).returncode == 0


def test_the_api_follows_its_openapi_document(site):
    document = httpx.get(f"{site}/openapi.json").json()
    for path, query in [
        ("search", "q=kötbér"),
        ("decision", "id=bite"),
        ("links", "id=penalty"),
        ("similar", "id=bite"),
    ]:
        schema = document["paths"][f"/api/{path}"]["get"]["responses"]["200"]["content"]["application/json"][
            "schema"
        ]
        answer = httpx.get(f"{site}/api/{path}?{query}").raise_for_status().json()
        Draft202012Validator(document | schema).validate(answer)
    extract = httpx.post(
        f"{site}/api/extract", content=(ROOT / "examples/first-instance-dog-bite.txt").read_bytes()
    )
    assert extract.json()["outcome"] == "partly_granted"


def test_a_rating_is_tied_to_the_version_and_the_model(site, folder):
    rating = {"id": "bite", "version": 1, "rating": 5}
    statuses = [
        httpx.post(f"{site}/api/ratings", json=rating | change).status_code
        for change in ({}, {"version": 2}, {"model": "other"}, {"rating": 6}, {"id": "none"})
    ]
    assert statuses == [204, 409, 409, 422, 404]
    saved = json_lines(kivonat("feedback", "export", "ratings", *places(folder)).stdout)[-1]
    assert (saved["decision"], saved["version"], saved["model"]) == ("bite", 1, EXAMPLES[2].made_by.model)


def test_limits_and_other_sites(site):
    assert httpx.get(f"{site}/api/search", params={"q": "a" * 501}).status_code == 413
    assert httpx.get(f"{site}/api/search?page=99999").status_code == 413
    assert httpx.post(f"{site}/api/ratings", content=b" " * 70_000).status_code == 413
    in_chunks = iter([b" " * 40_000] * 2)
    assert httpx.post(f"{site}/api/ratings", content=in_chunks).status_code == 413
    assert httpx.post(f"{site}/rate", headers={"Origin": "http://other.example"}).status_code == 403
    assert httpx.get(f"{site}/review", headers={"Host": "other.example"}).status_code == 400


@pytest.mark.parametrize("token", ["", "titkos-ő"])
def test_editors_need_a_token_when_others_can_reach_the_server(folder, start, page, token):
    options = "--port", 0, "--public-host", "jog.example", "--rate", 80
    site = address_of(start("serve", *places(folder), *options, env=os.environ | {"KIVONAT_TOKEN": token}))
    for path in (
        "/review",
        "/review/pick?id=bite",
        "/review/report",
        "/review/picks.jsonl",
        "/review/check?id=bite",
        "/api/report",
    ):
        assert httpx.get(site + path, headers={"Authorization": "Bearer x"}).status_code == 401
    for path in ("/review", "/api/check"):
        assert httpx.post(site + path).status_code == 401
    page.goto(f"{site}/review")
    page.locator("[name=token]").fill("titkos-ő")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert page.locator(".columns").count() == bool(token)
    assert "titkos" not in json.dumps(page.context.cookies())
    tries = (httpx.post(f"{site}/login", data={"token": "x"}) for _ in range(30))
    assert "Túl sok kérés" in next(each for each in tries if each.status_code == 429).text


def test_asking_grading_and_following_up(site, page):
    page.goto(f"{site}/ask")
    assert "nem jogi tanács" in page.locator("main").inner_text()
    page.locator("textarea").fill("Megharapott a szomszéd kutyája, kaphatok kártérítést? </textarea><hr>")
    page.get_by_role("button", name="Kérdezek").click()
    first = page.locator("article").first
    assert ("14.P.29.903/2023/27." in first.inner_text(), page.locator("hr").count()) == (True, 0)
    first.get_by_role("button", name="Közeli").click()
    assert "Köszönjük" in first.inner_text()
    page.get_by_role("searchbox").fill("És mennyit?")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert "14.P.29.903/2023/27." in first.inner_text()

    grading = {"question": "Kutya?", "id": "bite", "version": 1, "grade": "unrelated"}
    assert httpx.post(f"{site}/api/answers", json=grading).status_code == 204
    assert httpx.get(f"{site}/api/report").json()["answers"]["right_or_near"] == 0.5
    assert (
        httpx.post(f"{site}/api/ask", json={"question": "Hogyan süssek almás pitét?"}).json()[0]["answers"]
        == []
    )
    assert httpx.post(f"{site}/api/ask", json={"question": " "}).json() == {"error": "the question is empty"}


def test_a_cloze_sheet_is_marked_on_the_server(site, page, folder):
    page.goto(f"{site}/review/cloze?id=bite")
    extract = "\n".join(sentence.text for sentence in EXAMPLES[2].sentences)
    texts = page.locator(".gaps").evaluate(
        "gaps => [...gaps.childNodes].filter(n => !n.options).map(n => n.data)"
    )
    answers = re.fullmatch(r"(\w+)".join(map(re.escape, texts)), extract).groups()
    for number, (gap, answer) in enumerate(zip(page.locator("select").all(), answers, strict=True)):
        wrong = next(word for word in gap.locator("option").all_inner_texts()[1:] if word != answer)
        gap.select_option(label=answer if number else wrong)
    page.locator("[name=ease][value='4']").check()
    page.locator("main button").click()
    assert "4 / 5" in page.get_by_role("status").inner_text()
    page.reload()
    (saved,) = json_lines(kivonat("feedback", "export", "cloze", *places(folder)).stdout)
    assert (saved["decision"], saved["correct"], saved["ease"], saved["seconds"] > 0) == ("bite", 4, 4, True)


def check_on_the_page(page, summary):
    # `fill` takes very long over many lines.
    page.locator("textarea").evaluate("(box, text) => box.value = text", summary)
    with page.expect_navigation():
        page.get_by_role("button", name="Ellenőrzés", exact=True).click()


def test_a_summary_is_checked_repaired_and_checked_again(site, page):
    right, amount = next(each.text for each in EXAMPLES[2].sentences if each.role == "party"), "870.000"
    page.goto(f"{site}/decision?id=bite")
    page.get_by_role("link", name="Összefoglaló ellenőrzése").click()
    check_on_the_page(page, right.replace(amount, "987.000", 1))
    assert "Ellentmond a határozatnak" in page.get_by_role("status").inner_text()
    claim = page.locator(".claim.contradicted")
    assert "987.000" in claim.locator(".note").inner_text()
    assert claim.locator(".speaker").inner_text() == "a fél szerint"
    with page.expect_popup() as opened:
        claim.get_by_role("link").click()
    assert amount in opened.value.locator("mark:target").inner_text()
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    with page.expect_navigation():
        page.get_by_role("button", name="Átvétel és új ellenőrzés").click()
    assert page.locator("textarea").input_value() == right
    assert "Alátámasztott" in page.get_by_role("status").inner_text()


def test_an_unverified_summary_is_not_approved_and_stays_text(site, page):
    page.goto(f"{site}/review/check?id=bite")
    check_on_the_page(page, "A kutya gazdája nem vigyázott eléggé.")
    assert "nem jóváhagyás" in page.get_by_role("status").inner_text()
    summary = f"\nA kutya ugatott.\nez </textarea> {MARKUP}"
    check_on_the_page(page, summary)
    assert MARKUP in " ".join(page.locator(".claim .court:not(.passage)").all_inner_texts())
    assert (page.locator("textarea").input_value(), page.locator("img").count()) == (summary, 0)


def test_a_full_box_is_checked_and_a_refused_summary_stays_in_it(site, page):
    full = ((EXAMPLES[2].sentences[0].text + "\n") * 20).ljust(20_000, "\n")
    page.goto(f"{site}/review/check?id=bite")
    check_on_the_page(page, full)
    assert "Alátámasztott" in page.get_by_role("status").inner_text()
    for summary, cause in [("ő" * 20_001, "hosszabb 20 000 karakternél"), (" … ", "üres")]:
        check_on_the_page(page, summary)
        assert cause in page.get_by_role("alert").inner_text()
        assert page.locator("textarea").input_value() == summary


def test_the_api_checks_a_summary_against_an_id_or_a_text(site):
    def post(**given):
        return httpx.post(f"{site}/api/check", content=json.dumps(given), headers=JSON, timeout=60)

    summary, text = "Az alperes 987.000 forintot fizet.", EXAMPLES[2].text
    by_id = post(id="bite", summary=summary).json()
    assert (by_id["verdict"], by_id["faithful"]) == ("contradicted", False)
    assert post(text=text + " " * 70_000, summary=summary).json()["claims"] == by_id["claims"]
    for given, status in [
        ({}, 422),
        ({"id": "bite", "text": text}, 422),
        ({"id": "none"}, 404),
        ({"text": " "}, 422),
        ({"text": text, "language": "xx"}, 422),
        ({"id": "bite", "summary": "a\ud800"}, 422),
        ({"id": "bite", "summary": "a" * 20_001}, 413),
    ]:
        answer = post(**{"summary": summary} | given)
        assert (answer.status_code, list(answer.json())) == (status, ["error"])


def test_a_page_past_the_end_leads_to_the_last(site):
    assert httpx.get(f"{site}/?q=felperes&size=3&page=9").headers["location"] == "/?q=felperes&size=3&page=2"


def test_a_statement_of_facts_is_sought_in_the_chosen_part(site, page):
    page.goto(f"{site}/?lang=en&within=facts")
    page.get_by_text("Search from a statement of facts").click()
    page.get_by_label("Paste the facts").fill("Megharapott a szomszéd kutyája.")
    page.get_by_role("button", name="Similar cases").click()
    page.wait_for_url(re.compile(r"\?q=.*within=facts"))


def test_an_answer_is_not_headed_by_another_area_of_law(site):
    asked = {"question": "Csalás vagy lopás, bűncselekmény ez? Lásd 14.P.29.903/2023/27."}
    (part,) = httpx.post(f"{site}/api/ask", json=asked).json()
    assert (part["area"], part["answers"][0]["brief"]["area"]) == ("criminal", "civil")
    assert words_of("hu")["areas"]["criminal"] not in httpx.post(f"{site}/ask?lang=hu", data=asked).text
