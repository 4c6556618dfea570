"""What stands before every route: limits on size and rate, and a refusal of other sites' requests."""

import time
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kivonat.web.errors import explain

MAX_BODY_BYTES = 64 * 2**10
MAX_UPLOAD_BYTES = 20 * 2**20
UPLOAD_PATHS = ("/try", "/api/extract", "/review/check", "/api/check")
# A write or an extract costs as much as this many searches.
_POST_COST = 10
_STYLE = "/static/style.css"
_MOST_CLIENTS = 50_000
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, hosts: Collection[str] | None, per_minute: int) -> None:
        """With `hosts`, a page that reaches this server under any other name is refused."""
        self._app, self._hosts, self._per_minute = app, hosts, per_minute
        self._allowances: dict[str, tuple[float, float]] = {}  # by address: what is left, and when it was

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        left = limit = MAX_UPLOAD_BYTES if scope["path"] in UPLOAD_PATHS else MAX_BODY_BYTES

        async def receive_within_limit() -> Message:
            nonlocal left
            message = await receive()
            left -= len(message.get("body", b""))
            if left < 0:
                raise _too_large(limit)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
                if getattr(Request(scope).state, "is_private", False):  # or Back would show it after logout
                    MutableHeaders(scope=message)["Cache-Control"] = "no-store"
            await send(message)

        refusal = self._refusal(scope, Headers(scope=scope), limit)
        answer = explain(Request(scope), refusal) if refusal else self._app
        await answer(scope, receive_within_limit, send_with_headers)

    def _refusal(self, scope: Scope, headers: Headers, limit: int) -> HTTPException | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        is_post = scope["method"] not in ("GET", "HEAD")
        if self._hosts is not None and _name_of(host) not in self._hosts:
            return HTTPException(400, "wrong_host")
        # Browsers say which site sent a form; older ones only give its address.
        site = headers.get("sec-fetch-site")
        is_foreign = (
            site not in ("same-origin", "none") if site else origin and origin.partition("//")[2] != host
        )
        if is_post and is_foreign:
            return HTTPException(403, "foreign_form")
        if int(headers.get("content-length", 0)) > limit:
            return _too_large(limit)
        if not is_post and scope["path"] == _STYLE:
            return None  # the page that says "too many requests" needs it too
        if not self._is_within_rate((scope.get("client") or [""])[0], _POST_COST if is_post else 1):
            return HTTPException(429, "too_many", {"Retry-After": "60"})
        return None

    def _is_within_rate(self, address: str, cost: int) -> bool:
        """A token bucket for each address. The `limits` library is slower, and keeps any number of them."""
        now = time.monotonic()
        left, then = self._allowances.pop(address, (self._per_minute, now))
        left = min(self._per_minute, left + (now - then) * self._per_minute / 60)
        is_allowed = left >= cost
        self._allowances[address] = (left - cost if is_allowed else left, now)
        if len(self._allowances) > _MOST_CLIENTS:
            del self._allowances[next(iter(self._allowances))]  # the one silent for longest
        return is_allowed


def _name_of(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def _too_large(limit: int) -> HTTPException:
    return HTTPException(413, "large_upload" if limit == MAX_UPLOAD_BYTES else "too_large")
