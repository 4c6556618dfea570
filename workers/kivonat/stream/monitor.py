"""A worker's /metrics and /healthz, served by a thread so that they answer while a stage is busy."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from kivonat.errors import SetupError
from kivonat.stream import metrics
from kivonat.stream.cluster import STAGE_NAMES
from kivonat.stream.job import Job
from kivonat.stream.progress import Progress

FIRST_PORT = 9401


def serve(job: Job, progress: Progress) -> str:
    """Gives the address of /metrics. With no port: the stage's usual one, or else a free one."""
    assert job.metrics_at
    host, port = job.metrics_at
    metrics.start_counting(job.stage)
    metrics.LAG.labels(job.stage).set_function(progress.lag)
    metrics.STALLED_SECONDS.labels(job.stage).set_function(progress.stalled_seconds)

    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_GET(self) -> None:
            status, body = 404, b"not found\n"
            path = self.path.partition("?")[0]
            if path == "/metrics":
                status, body = 200, generate_latest()
            elif path in ("/healthz", "/health"):
                is_stalled = progress.stalled_seconds() > job.stall_seconds
                status, body = (503, b"stalled\n") if is_stalled else (200, b"ok\n")
            with suppress(ConnectionError):
                self.send_response(status)
                self.send_header("Content-Type", CONTENT_TYPE_LATEST if path == "/metrics" else "text/plain")
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            """Scrapes are not news."""

    for candidate in [FIRST_PORT + STAGE_NAMES.index(job.stage), 0] if port is None else [port]:
        try:
            server = ThreadingHTTPServer((host, candidate), Handler)
        except (OSError, OverflowError) as error:
            problem = f"cannot serve metrics on {host}:{candidate}: {error}"
        else:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            return f"http://{host}:{server.server_port}/metrics"
    raise SetupError(problem)
