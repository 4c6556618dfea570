"""What the pages tell Prometheus. A label holds a route's own pattern, never what a user sent."""

import time

from prometheus_client import Counter, Gauge, Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send

REQUESTS = Counter("kivonat_web_requests_total", "Requests that were answered.", ["route", "status"])
REQUEST_SECONDS = Histogram(
    "kivonat_web_request_seconds",
    "From a request's start to the end of its answer.",
    ["route"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60),
)
BUSY_SLOTS = Gauge("kivonat_web_busy_slots", "Questions and whole decisions that are being worked on.")


class Measured:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        status, started = 500, time.monotonic()

        async def send_and_note(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, send_and_note)
        finally:
            if scope["type"] == "http":
                route = getattr(scope.get("route"), "path", "other")
                REQUESTS.labels(route, status).inc()
                REQUEST_SECONDS.labels(route).observe(time.monotonic() - started)
