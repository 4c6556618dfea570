"""Asking the site, one request at a time, with a pause between and a longer one after a failure."""

import ipaddress
from collections.abc import Callable
from contextlib import closing, suppress
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from time import monotonic, sleep, time
from typing import NamedTuple, TypeVar

import httpx

from kivonat.documents.collection.protocol import (
    PAGE_ROWS,
    SEARCH_PATH,
    Page,
    Slice,
    Unavailable,
    page_in,
    search_form,
)
from kivonat.documents.document import binary_format
from kivonat.documents.limits import MAX_BYTES, too_many_bytes
from kivonat.errors import Say, SetupError

Value = TypeVar("Value")

FILE_FORMATS = ("docx", "rtf", "pdf")

_POLITE_PAUSE = 2.0
_SEARCH_TRIES, _DOWNLOAD_TRIES = 7, 4
_SHORTEST_BACK_OFF, _LONGEST_BACK_OFF, _LONGEST_ASKED_WAIT = 0.25, 600, 86_400
_SILENCE_SECONDS, _LOOPBACK_SILENCE_SECONDS, _ANSWER_SECONDS = 60, 10, 600
_MOST_REDIRECTS = 5


class File(NamedTuple):
    data: bytes
    format: str


class Site:
    def __init__(self, address: str, pause: float | None, say: Say) -> None:
        """With no `pause`, it is a polite one, or none on loopback."""
        self._url = _checked(address)
        self.address = str(self._url).partition(SEARCH_PATH)[0].partition("?")[0].rstrip("/")
        self.is_loopback = _is_loopback(self._url.host)
        self._pause = pause if pause is not None else 0 if self.is_loopback else _POLITE_PAUSE
        self._wait = 0.0
        self._say = say
        self._has_listed = False
        self._client = httpx.Client(
            # A packed answer could unpack to any size.
            headers={"User-Agent": f"kivonat/{version('kivonat')}", "Accept-Encoding": "identity"},
            timeout=_LOOPBACK_SILENCE_SECONDS if self.is_loopback else _SILENCE_SECONDS,
            trust_env=not self.is_loopback,  # a proxy's loopback is another machine's
        )

    def close(self) -> None:
        self._client.close()

    def page(self, part: Slice, order: str, offset: int = 0, size: int = PAGE_ROWS) -> Page:
        lacks_cookie = False

        def search() -> Page:
            nonlocal lacks_cookie
            if lacks_cookie and not self._client.cookies:
                with suppress(Unavailable):
                    self._body(self._client.build_request("GET", f"{self.address}/"))
            request = self._client.build_request(
                "POST",
                f"{self.address}{SEARCH_PATH}?Area=",
                data=search_form(part, order, offset, size),
                headers={"X-Requested-With": "XMLHttpRequest"},
            )
            try:
                return page_in(self._found(self._body(request)), offset)
            except Unavailable as error:
                lacks_cookie = error.is_refusal
                raise

        page = self._with_retries(search, _SEARCH_TRIES, "the listing")
        self._has_listed = True
        return page

    def file(self, path: str, name: str) -> File | None:
        """None if the site has no such file."""

        def download() -> File | None:
            data = self._body(self._client.build_request("GET", self.address + path))
            if data is None:
                return None
            # An error page may be in any wording, so nothing passes as HTML or as plain text.
            if (format := binary_format(data)) not in FILE_FORMATS:
                raise Unavailable("the answer is an error page, or at least no DOCX, RTF or PDF")
            return File(data, format)

        return self._with_retries(download, _DOWNLOAD_TRIES, name)

    def _found(self, listing: bytes | None) -> bytes:
        if listing is not None:
            return listing
        if self._has_listed:
            raise Unavailable("the site says that there is no such page")
        raise SetupError(f"there is no listing at {self.address}{SEARCH_PATH}; check --from")

    def _with_retries(self, ask: Callable[[], Value], tries: int, what: str) -> Value:
        back_off = max(2 * self._pause, _SHORTEST_BACK_OFF)
        while True:
            try:
                return ask()
            except Unavailable as error:
                self._wait = max(self._wait, min(back_off, _LONGEST_BACK_OFF))
                back_off *= 2
                if not (tries := tries - 1):
                    raise
                self._say(f"{what}: {error}. Trying again in {self._wait:g} s.")

    def _body(self, request: httpx.Request) -> bytes | None:
        """None if the site says that there is no such thing."""
        try:
            for redirects in range(_MOST_REDIRECTS + 1):
                sleep(self._wait)
                self._wait = self._pause
                with closing(self._client.send(request, stream=True)) as response:
                    if response.status_code == 200:
                        return _read(response)
                    # After a redirect, it may be the error page that is missing.
                    if response.status_code in (404, 410) and not redirects:
                        return None
                    request = self._redirect_of(response)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise Unavailable(f"no whole answer ({str(error) or type(error).__name__})") from None
        raise Unavailable("the site redirects in a circle")

    def _redirect_of(self, response: httpx.Response) -> httpx.Request:
        if not (request := response.next_request):
            status = response.status_code
            self._wait = max(self._wait, _asked_wait(response))
            raise Unavailable(f"the site answered {status}", is_refusal=status in (400, 401, 403))
        url = request.url
        places = ((self._url.scheme, self._url.port), ("https", None))
        if url.host != self._url.host or (url.scheme, url.port) not in places:
            raise Unavailable(f"the site redirects to another, {url.netloc.decode()[:200]}")
        return request


def _read(response: httpx.Response) -> bytes:
    body, deadline = bytearray(), monotonic() + _ANSWER_SECONDS
    for piece in response.iter_raw():
        body += piece
        if max(len(body), int(response.headers.get("Content-Length", 0))) > MAX_BYTES:
            if response.request.method == "POST":
                raise Unavailable(str(too_many_bytes("answer")))
            raise too_many_bytes("file")
        if monotonic() > deadline:
            raise Unavailable(f"no whole answer in {_ANSWER_SECONDS} seconds")
    return bytes(body)


def _asked_wait(response: httpx.Response) -> float:
    asked = response.headers.get("Retry-After", "").strip()
    try:
        if asked.isdecimal():
            return min(int(asked), _LONGEST_ASKED_WAIT)
        date = response.headers.get("Date")  # the server's clock is not ours
        now = parsedate_to_datetime(date).timestamp() if date else time()
        return min(parsedate_to_datetime(asked).timestamp() - now, _LONGEST_ASKED_WAIT)
    except (ValueError, OverflowError):
        return 0


def _checked(address: str) -> httpx.URL:
    with suppress(httpx.InvalidURL):
        url = httpx.URL(address)
        # A password would be published in each decision's `url`.
        if url.scheme in ("http", "https") and url.host and not url.userinfo and (url.port or 0) < 2**16:
            return url.copy_with(fragment=None)
    raise SetupError("--from takes the site's address, as https://HOST, with no password")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
