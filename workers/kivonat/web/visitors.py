"""Who sends a form, so that a correction replaces their own entry, and only they are thanked."""

import re
import secrets
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from fastapi.responses import RedirectResponse

from kivonat.web.site import OurSite, Site, page

_BROWSER_COOKIE, _BROWSER_SECONDS = "kivonat-browser", 365 * 24 * 3600
_SAVED_COOKIE, _SAVED_SECONDS = "kivonat-saved", 60
_BROWSER = re.compile("[0-9a-f]{32}")


@dataclass(frozen=True)
class Visitor:
    request: Request
    site: Site
    browser: str  # a random number, which is never stored
    name: str  # the editor's own, or else one that stands for the browser

    def page(self, template: str, saved_as: str | None = None, **values: Any) -> Response:
        """The template's `is_thanked` holds once, after `redirect` with the same `saved_as`."""
        is_thanked = bool(saved_as) and self.request.cookies.get(_SAVED_COOKIE) == self._mark(saved_as)
        response = page(self.request, template, browser=self.browser, is_thanked=is_thanked, **values)
        if is_thanked:
            response.delete_cookie(_SAVED_COOKIE)
        return response

    def redirect(self, address: str, saved_as: str | None = None) -> Response:
        response = self.remembered(RedirectResponse(address, 303))
        if saved_as:
            self._set(response, _SAVED_COOKIE, self._mark(saved_as), _SAVED_SECONDS)
        return response

    def remembered(self, response: Response) -> Response:
        self._set(response, _BROWSER_COOKIE, self.browser, _BROWSER_SECONDS)
        return response

    def _mark(self, saved_as: str | None) -> str:
        return self.site.feedback.mark(self.name, saved_as)

    def _set(self, response: Response, name: str, value: str, seconds: int) -> None:
        response.set_cookie(name, value, seconds, httponly=True, secure=self.request.url.scheme == "https")


async def _browser_of(request: Request) -> str:
    """Until the cookie is set, the form carries the number, so that a double click counts once."""
    given = request.cookies.get(_BROWSER_COOKIE) or str((await request.form()).get("browser"))
    return given if _BROWSER.fullmatch(given) else secrets.token_hex(16)


def _visitor(request: Request, site: OurSite, browser: Annotated[str, Depends(_browser_of)]) -> Visitor:
    name = site.name_of(request) or f"browser-{site.feedback.mark(browser)[:12]}"
    return Visitor(request, site, browser, name)


OurVisitor = Annotated[Visitor, Depends(_visitor)]
