"""Logging in and out."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response
from fastapi.responses import RedirectResponse

from kivonat.web.site import OurSite, Place, page, place_of

router = APIRouter(include_in_schema=False)
_FIRST_PAGE = "/review"
# A browser takes `//host` for another site, reads a backslash as a slash, and drops tabs and line breaks.
_OWN_ADDRESS = re.compile(r"/(?!/)[^\\\x00-\x1f]*")


@router.get("/login")
def login_form(request: Request, site: OurSite, back: Annotated[str, Query(alias="next")] = "") -> Response:
    if site.is_open():
        return RedirectResponse(_on_this_site(back), 303)
    return _form(request, back)


@router.post("/login")
def log_in(
    request: Request,
    site: OurSite,
    token: Annotated[str, Form()] = "",
    back: Annotated[str, Form(alias="next")] = "",
) -> Response:
    session = site.logins.start_session(token)
    if not session:
        response = _form(request, back, 401, "wrong_key")
        response.headers["WWW-Authenticate"] = "Bearer"
        return response
    site.end_session(request)
    response = RedirectResponse(_on_this_site(back), 303)
    # Lax, so that a link in an email opens logged in. Other sites' forms are refused before any route.
    is_https = request.url.scheme == "https"
    response.set_cookie(site.cookie_name, session, httponly=True, samesite="lax", secure=is_https)
    return response


@router.post("/logout")
def log_out(request: Request, site: OurSite) -> Response:
    site.end_session(request)
    # A reader's page that answered a form is cached, so that Back works, and its header has the name.
    response = RedirectResponse("/", 303, {"Clear-Site-Data": '"cache"'})
    response.delete_cookie(site.cookie_name)
    return response


def ask_to_log_in(request: Request) -> Response:
    """Shown in place of an editors' page, and leads back to it."""
    notice = "needed" if request.method == "GET" else "not_saved"
    return _form(request, place_of(request).address(lang=None), 401, notice)


def _form(request: Request, back: str, status: int = 200, notice: str | None = None) -> Response:
    back = _on_this_site(back)
    place = Place("/login", [("next", back)])
    return page(request, "login.html", status, place, back=back, notice=notice, login_link=None)


def _on_this_site(address: str) -> str:
    return address if _OWN_ADDRESS.fullmatch(address) else _FIRST_PAGE
