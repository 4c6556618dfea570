"""Editors' logins: the store, the command, and one server with a real browser."""

import json
import threading
import time
import unicodedata
from types import SimpleNamespace

import httpx
import pytest
import uvicorn

from kivonat.cli import editors as command
from kivonat.desk.feedback import Feedback
from kivonat.desk.logins import SESSION_SECONDS, Login, Logins
from kivonat.errors import Refused, SetupError
from kivonat.search.library import Library
from kivonat.search.opening import open_index
from kivonat.stages.setup import Setup
from kivonat.web.app import build_app, listen
from kivonat.web.site import Site
from tests.search.conftest import fill, result

CHECK = "/review/check?id=a%2Fb%3F%C5%91"


@pytest.fixture
def feedback(tmp_path):
    return Feedback(tmp_path / "feedback.sqlite")


@pytest.fixture
def logins(feedback):
    return Logins(feedback)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    index = str(tmp_path_factory.mktemp("logins") / "index")
    fill(Library(open_index(index, to_write=True)), result("a/b?ő", "A zálog.")).index.close()
    app, listener = build_app(None, None, 10**6), listen("127.0.0.1", 0, 0)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}"
    running = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=3))
    thread = threading.Thread(target=running.run, args=([listener],))
    thread.start()
    with httpx.Client(base_url=address, timeout=60) as client:
        yield SimpleNamespace(app=app, address=address, client=client, library=Library(open_index(index)))
    running.should_exit = True
    thread.join()


@pytest.fixture
def restart(server, feedback):
    """Gives the one server this test's store, and other settings."""

    def restart(token=None, is_public=False):
        server.app.state.site = Site(server.library, None, feedback, Setup(), token, is_public)

    restart()
    return restart


@pytest.fixture
def client(server, restart):
    server.client.cookies.clear()
    return server.client


@pytest.fixture
def address(server, restart):
    return server.address


def status_with(client, key):
    return client.get("/api/report", headers={"Authorization": f"Bearer {key}"}).status_code


def log_in(page, key):
    page.locator("[name=token]").fill(key)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def test_a_new_key_ends_the_old_one_and_neither_is_stored(logins, tmp_path):
    _, old = logins.add("Kovács Éva")
    session = logins.start_session(f" {old}\n")
    assert logins.of_key(old) == logins.of_session(session) == Login("Kovács Éva")
    assert logins.of_key(session) is logins.of_session(old) is None
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("feedback*"))
    assert old.encode() not in stored and session.encode() not in stored
    name, new = logins.add(unicodedata.normalize("NFD", " KOVÁCS\u00a0 éva"))
    assert (name, len(logins.editors())) == ("Kovács Éva", 1)
    assert logins.of_key(old) is logins.of_session(session) is logins.start_session(old) is None
    assert logins.of_key(new) == Login(name)


@pytest.mark.parametrize(
    "name", ["", " ", "…", "a\nb", "a\x1b[0m", "a\u202eb", "a\u200b", "a\udcff", "é" * 61]
)
def test_a_bad_name_is_refused(logins, name):
    with pytest.raises(Refused, match="a name"):
        logins.add(name)
    assert logins.editors() == []


def test_a_session_expires(feedback, logins):
    session = logins.start_session(logins.add("Éva")[1])
    for age, expected in [(SESSION_SECONDS - 3600, Login("Éva")), (SESSION_SECONDS + 1, None)]:
        with feedback.open() as store:
            store.execute("UPDATE sessions SET started = ?", [time.time() - age])
        assert logins.of_session(session) == expected


def test_the_command(tmp_path, capsys):
    path = tmp_path / "new.sqlite"
    with pytest.raises(SetupError, match="no feedback"):
        command.revoke("Éva", feedback=path)
    command.add("Éva", feedback=path)
    assert Logins(Feedback(path)).of_key(capsys.readouterr().out) == Login("Éva")
    command.add("Eva", feedback=path)
    command.revoke("éva", feedback=path)
    with pytest.raises(Refused, match="no editor is named Ede"):
        command.revoke("Ede", feedback=path)
    capsys.readouterr()
    command.list_editors(feedback=path, as_json=True)
    rows = map(json.loads, capsys.readouterr().out.splitlines())
    assert [(row["name"], bool(row["revoked"])) for row in rows] == [("Éva", True), ("Eva", False)]


def test_loopback_is_open_only_until_the_first_editor(client, logins):
    assert client.get("/api/report").status_code == 200
    assert "/login" not in client.get("/try").text
    _, key = logins.add("Éva")
    assert (client.get("/api/report").status_code, status_with(client, key)) == (401, 200)
    logins.revoke("Éva")
    assert (client.get("/api/report").status_code, status_with(client, key)) == (401, 401)


def test_a_public_server_needs_no_token_for_its_editors(client, restart, logins):
    restart("", is_public=True)
    assert client.post("/login", data={"token": ""}).status_code == 401
    assert status_with(client, logins.add("Éva")[1]) == 200


def test_the_shared_token_and_its_change(client, restart, logins):
    logins.add("Éva")
    restart("first")
    assert (status_with(client, "first"), status_with(client, "other")) == (200, 401)
    assert client.post("/login", data={"token": "first"}).headers["location"] == "/review"
    for token, status in [("first", 200), ("second", 401), (None, 401)]:
        restart(token)
        assert client.get(CHECK).status_code == status


def test_a_request_has_the_name_of_its_key(server, restart, logins):
    restart("shared")
    for key, name in [(logins.add("Éva")[1], "Éva"), ("shared", None), ("wrong", None)]:
        request = SimpleNamespace(
            state=SimpleNamespace(), headers={"authorization": f"Bearer {key}"}, cookies={}
        )
        assert server.app.state.site.name_of(request) == name


def test_logout_ends_the_session_on_the_server(client, logins):
    client.post("/login", data={"token": logins.add("Éva")[1]})
    cookies = dict(client.cookies)
    for path in (CHECK, "/api/report", "/try"):
        assert client.get(path).headers["cache-control"] == "no-store"
    client.post("/logout")
    assert client.get("/try").headers["cache-control"] == "no-cache"
    client.cookies.update(cookies)
    assert client.get(CHECK).status_code == 401


@pytest.mark.parametrize("back", ["//a.example", "https://a.example", "/\\a.example", "/\t/a.example", "a"])
def test_a_login_never_leads_to_another_site(client, logins, back):
    assert client.get("/login", params={"next": back}).headers["location"] == "/review"
    answer = client.post("/login", data={"token": logins.add("Éva")[1], "next": back})
    assert answer.headers["location"] == "/review"


def test_a_damaged_store_lets_nobody_in_and_readers_read_on(client, tmp_path):
    (tmp_path / "feedback.sqlite").write_bytes(b"damaged" * 1000)
    assert (client.get(CHECK).status_code, client.get("/try").status_code) == (503, 200)


def test_return_after_login_and_back_after_logout(address, logins, page):
    name, key = logins.add("<b>Kovács Éva")
    page.goto(address + CHECK)
    page.get_by_role("link", name="English").click()
    log_in(page, "wrong")
    assert "does not work" in page.get_by_role("alert").inner_text()
    log_in(page, key)
    assert (page.url, page.locator("header bdi").inner_text()) == (address + CHECK, name)
    assert page.locator("[name=summary]").count() == 1
    press(page, "Log out")
    page.go_back()
    assert (page.url, page.locator("h1").inner_text()) == (address + CHECK, "Log in")
    assert name not in page.locator("body").inner_text()


def test_two_editors_and_a_revocation(address, logins, page, browser):
    keys = dict(map(logins.add, ["Éva", "Ödön"]))
    search = f"{address}/?q=z%C3%A1log&year=2020&year=2021"
    with browser.new_context(locale="hu-HU") as context:
        other = context.new_page()
        for each, name in [(page, "Éva"), (other, "Ödön")]:
            each.goto(search)
            each.get_by_role("link", name="Belépés").click()
            log_in(each, keys[name])
            assert (each.url, each.locator("header bdi").inner_text()) == (search, name)
        page.goto(address + CHECK)
        logins.revoke("Éva")
        other.goto(address + CHECK)
        assert other.locator("header bdi").inner_text() == "Ödön"
    page.locator("[name=summary]").fill("A zálog.")
    press(page, "Ellenőrzés")
    assert "nem mentettük el" in page.get_by_role("alert").inner_text()
    log_in(page, keys["Éva"])
    assert "nem érvényes" in page.get_by_role("alert").inner_text()
    log_in(page, logins.add("Éva")[1])
    assert (page.url, page.locator("[name=summary]").count()) == (address + CHECK, 1)
