"""The pages under more work than they can do, and what an operator sees of them."""

import json
import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from itertools import islice
from types import SimpleNamespace

import httpx
import psutil
import pytest
import uvicorn
from prometheus_client import REGISTRY

from kivonat.desk.feedback import Feedback
from kivonat.search.library import Library
from kivonat.search.opening import open_index
from kivonat.stages.setup import Setup
from kivonat.web import slots, uploads
from kivonat.web.app import build_app, listen
from kivonat.web.site import Site, words_of
from tests.search.conftest import fill, result
from tests.stream.harness import TEXT, eventually
from tests.support import kivonat
from tests.web import endless_upload
from tests.web.conftest import address_of, places


def make_index(folder):
    fill(Library(open_index(str(folder / "index"), to_write=True)), result("a", "A zálog.")).index.close()


@pytest.fixture
def server(tmp_path):
    """In this process, with questions that are answered only while `answering` is set."""
    make_index(tmp_path)
    answering = threading.Event()
    adviser = SimpleNamespace(ask=lambda *_: answering.wait() and [])
    library, feedback = Library(open_index(str(tmp_path / "index"))), Feedback(tmp_path / "feedback.sqlite")
    app = build_app(Site(library, adviser, feedback, Setup(), None, False), None, 10**6)
    listener = listen("127.0.0.1", 0, 0)
    running = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=3))
    thread = threading.Thread(target=running.run, args=([listener],))
    port = listener.getsockname()[1]
    thread.start()
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120) as client:
        yield SimpleNamespace(client=client, port=port, answering=answering)
    answering.set()
    running.should_exit = True
    thread.join()


@pytest.fixture
def begun(tmp_path, monkeypatch):
    """The folder in which uploads, which now never end, note their processes."""
    monkeypatch.setattr(uploads, "summarise_upload", endless_upload.summarise_upload)
    (tmp_path / "begun").mkdir()
    return tmp_path / "begun"


def sent(server, path, body):
    connection = socket.create_connection(("127.0.0.1", server.port))
    head = f"POST {path} HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    connection.sendall(f"{head}\r\n\r\n{body}".encode())
    return closing(connection)


def busy_slots():
    return REGISTRY.get_sample_value("kivonat_web_busy_slots")


def have_ended(begun):
    return not any(psutil.pid_exists(int(path.name)) for path in begun.iterdir())


def ask(server):
    return server.client.post("/api/ask", json={"question": "Mi a zálog?"})


def test_excess_questions_get_503_while_search_stays_up(server, monkeypatch):
    monkeypatch.setattr(slots, "MAX_WAIT_SECONDS", 100)
    with ThreadPoolExecutor(50) as pool:
        answers = as_completed([pool.submit(ask, server) for _ in range(50)])
        try:
            refused = [each.result() for each in islice(answers, 18)]
            search, page = server.client.get("/?q=zálog"), server.client.post("/ask", data={"question": "a"})
        finally:
            server.answering.set()
        assert [each.result().status_code for each in answers] == [200] * 32
    assert {(each.status_code, each.headers["retry-after"]) for each in (*refused, page)} == {(503, "100")}
    assert refused[0].json() == {"error": words_of("en")["errors"]["busy"]}
    assert words_of("hu")["errors"]["busy"] in page.text
    assert search.status_code == 200


def test_a_waiting_question_ends_when_its_client_leaves_or_its_time_is_up(server, monkeypatch):
    def left():
        return REGISTRY.get_sample_value("kivonat_web_requests_total", {"route": "/api/ask", "status": "499"})

    question, before = json.dumps({"question": "a"}), left() or 0
    with sent(server, "/api/ask", question), sent(server, "/api/ask", question):
        eventually(lambda: busy_slots() == 2)
        with sent(server, "/api/ask", question):
            server.client.get("/")
        eventually(lambda: left() == before + 1)
        monkeypatch.setattr(slots, "MAX_WAIT_SECONDS", 0)
        assert ask(server).status_code == 503


def test_uploads_hold_up_no_question_and_are_stopped_when_their_clients_leave(server, begun, monkeypatch):
    server.answering.set()
    with sent(server, "/api/extract", str(begun)), sent(server, "/api/extract", str(begun)):
        eventually(lambda: len(list(begun.iterdir())) == 2)
        assert (busy_slots(), ask(server).status_code) == (2, 200)
    eventually(lambda: busy_slots() == 0 and have_ended(begun))
    monkeypatch.undo()
    assert server.client.post("/api/extract", content=TEXT).json()["language"] == "en"


def test_an_upload_is_stopped_when_its_time_is_up(server, begun, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_UPLOAD_SECONDS", 1)
    answer = server.client.post("/api/extract", content=str(begun))
    assert (answer.status_code, answer.json()["error"]) == (413, words_of("en")["errors"]["too_costly"])
    eventually(lambda: busy_slots() == 0 and have_ended(begun))


def test_waiting_for_the_index_and_then_metrics_without_users_text(tmp_path, start):
    options = "serve", *places(tmp_path), "--port", 0, "--metrics-port", 0, "--no-encoder"
    assert kivonat(*options).returncode == 2
    running = start(*options, "--wait").wait_for("Waiting for it")
    monitor = re.search(r"(http://127.0.0.1:\d+)/metrics", running.output)[1]
    assert httpx.get(f"{monitor}/healthz").status_code == 503
    make_index(tmp_path / "new")
    (tmp_path / "new" / "index").rename(tmp_path / "index")
    site = address_of(running)
    for path in ("/api/search?q=titok", "/decision?id=titok", "/titok", "/static/titok", "/metrics"):
        httpx.get(site + path)
    assert httpx.get(f"{monitor}/healthz").status_code == 200
    metrics = httpx.get(f"{monitor}/metrics").text
    assert 'kivonat_web_requests_total{route="/api/search",status="200"} 1.0' in metrics
    assert 'kivonat_web_requests_total{route="/decision",status="404"} 1.0' in metrics
    assert 'kivonat_web_request_seconds_count{route="/api/search"} 1.0' in metrics
    assert "kivonat_web_busy_slots 0.0" in metrics
    assert "titok" not in metrics
