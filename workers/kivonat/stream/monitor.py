"""A process's /metrics and health, served by a thread so that they answer while it is busy."""

import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from prometheus_client import CONTENT_TYPE_LATEST, disable_created_metrics, generate_latest

from kivonat.errors import SetupError

Problem = Callable[[], str | None]


def serve(
    host: str, port: int | None, usual_port: int, problem: Problem, hang: Problem = lambda: None
) -> str:
    """Gives the address of /metrics. With no port: the usual one, or else a free one.

    /healthz fails with what `problem` says, whatever its cause. /livez is for whoever restarts the
    process, so it fails only with what `hang` says: something that a restart may cure.
    """
    disable_created_metrics()  # type: ignore[no-untyped-call]
    checks = {"/healthz": problem, "/health": problem, "/livez": hang}

    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_GET(self) -> None:
            status, body = 404, b"not found\n"
            path = self.path.partition("?")[0]
            if path == "/metrics":
                status, body = 200, generate_latest()
            elif path in checks:
                found = checks[path]()
                status, body = (503, f"{found}\n".encode()) if found else (200, b"ok\n")
            with suppress(ConnectionError):
                self.send_response(status)
                self.send_header("Content-Type", CONTENT_TYPE_LATEST if path == "/metrics" else "text/plain")
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            """Do not log each scrape."""

    is_ipv6 = ":" in host
    host_in_url = f"[{host}]" if is_ipv6 else host

    class Server(ThreadingHTTPServer):
        address_family = socket.AF_INET6 if is_ipv6 else socket.AF_INET

    for candidate in [usual_port, 0] if port is None else [port]:
        try:
            server = Server((host, candidate), Handler)
        except (OSError, OverflowError) as error:
            failure = f"cannot serve metrics on {host_in_url}:{candidate}: {error}"
        else:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            return f"http://{host_in_url}:{server.server_port}/metrics"
    raise SetupError(failure)
