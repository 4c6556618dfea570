"""Shards, limits on a request, and failures that do not pass."""

import ssl
import subprocess
import threading
import uuid
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from kivonat.errors import SetupError
from kivonat.search.backend import Entry, NoIndex, Term, Unavailable
from kivonat.search.opening import open_index
from tests.search.conftest import fill, result


@contextmanager
def server(answer, tls=None):
    """`answer` makes a status and a body of a method, a path and a body."""

    class Handler(BaseHTTPRequestHandler):
        def reply(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, body = answer(self.command, self.path, sent)
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_HEAD = do_POST = do_PUT = reply

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        if tls:
            running.socket = tls.wrap_socket(running.socket, server_side=True)
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http{'s' if tls else ''}://127.0.0.1:{running.server_port}/test-{uuid.uuid4().hex[:8]}"
        finally:
            running.shutdown()


def test_counts_and_scores_are_of_all_shards(library):
    fill(library, *(result(f"d{n}", "A bérlő fizetett." if n < 7 else "A vevő fizetett.") for n in range(20)))
    assert library.index.frequencies("stems", ["berlo", "zsiraf", "vevo"]) == [7, 0, 13]
    assert library.languages() == {"hu": 20}
    assert len({round(score, 4) for _, score in library.index.search(Term("stems", "berlo"), 20).hits}) == 1


@pytest.mark.parametrize(("cap", "size", "rejected"), [(10**7, 10**6, set()), (3000, 1000, {"0"})])
def test_requests_fit_the_cluster(opensearch, cap, size, rejected):
    refused = []

    def capped(method, path, body):
        if len(body) > cap:
            refused.append(path)
            return 413, b'{"Message": "Request size exceeded"}'
        with closing(HTTPConnection(opensearch.url.removeprefix("http://"))) as onward:
            onward.request(method, path, body, {"Content-Type": "application/json"})
            answer = onward.getresponse()
            return answer.status, answer.read()

    ids = list(map(str, range(12)))
    with server(capped) as place, closing(open_index(place, to_write=True)) as index:
        entries = [Entry(name, (1, False), b"x" * size * (4 if name == "0" else 1), {}) for name in ids]
        assert set(index.write(entries)) == rejected
        assert set(index.ranks(ids)) == set(ids) - rejected
    assert bool(refused) == bool(rejected)


@pytest.mark.parametrize(("status", "passes"), [(401, False), (403, False), (429, True), (503, True)])
def test_a_status_passes_or_does_not(status, passes):
    with (
        server(lambda *_: (status, b"")) as place,
        pytest.raises(SetupError, match=f"status {status}") as error,
    ):
        open_index(place, to_write=True)
    assert isinstance(error.value, Unavailable) == passes


def test_a_read_only_index_is_not_waited_for(opensearch):
    with closing(open_index(f"{opensearch.url}/read-only", to_write=True)) as index:
        opensearch.ask("PUT", "read-only/_settings", {"index.blocks.write": True})
        with pytest.raises(SetupError, match="not read-only") as error:
            index.write([Entry("a", (1, True), b"", {})])
    assert not isinstance(error.value, Unavailable)


def test_an_unknown_authority_is_not_waited_for(tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    options = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *options.split(), "-keyout", key, "-out", certificate], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with server(lambda *_: (404, b""), tls) as place:
        with pytest.raises(SetupError, match="CERTIFICATE_VERIFY_FAILED") as error:
            open_index(place)
        assert not isinstance(error.value, Unavailable)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        with pytest.raises(NoIndex, match="there is no index"):
            open_index(place)
