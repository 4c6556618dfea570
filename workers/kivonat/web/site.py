"""What every route needs: the index, the feedback, and a page in the reader's language."""

import hmac
import secrets
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Annotated, Any, NamedTuple
from urllib.parse import parse_qsl, quote, quote_plus, urlencode

import msgspec
from fastapi import Depends, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from kivonat.ask.adviser import Adviser
from kivonat.desk.feedback import Feedback
from kivonat.desk.logins import Login, Logins
from kivonat.display import card, claims
from kivonat.display.cautions import cautions_of
from kivonat.display.tidying import tidy
from kivonat.errors import SetupError
from kivonat.languages import DEFAULT_LANGUAGE, LANGUAGES
from kivonat.languages.card import card_table
from kivonat.languages.folders import has_table, read_table
from kivonat.messages import Result
from kivonat.search.hit_lines import hit_lines, marked_runs
from kivonat.search.library import Library
from kivonat.stages.setup import Setup
from kivonat.web.slots import Slots

_FORM_PAGES = {
    "/ask/grade": "/ask",
    "/rate": "/",
    "/facts": "/",
}  # for those that only take a POST
PAGE_LANGUAGES = [code for code in LANGUAGES if has_table(code, "pages")]


@dataclass(frozen=True)
class Site:
    library: Library
    adviser: Adviser
    feedback: Feedback
    setup: Setup
    token: str | None
    is_public: bool  # others than this machine's users can reach it
    on_edit: Callable[[], None] = lambda: None
    # Each takes a core. A whole decision may take it for long, so questions have slots of their own.
    decisions: Slots = field(default_factory=lambda: Slots(at_once=2, may_wait=8))
    questions: Slots = field(default_factory=lambda: Slots(at_once=2, may_wait=30))

    def decision(self, name: str, version: int | None = None, model: str | None = None) -> Result:
        result = self.library.result(name)
        if not result:
            raise HTTPException(404, "no_decision")
        if version not in (None, result.version) or model not in (None, result.made_by.model):
            raise HTTPException(409, "changed")
        return result

    def decision_or_any(self, name: str | None) -> Result:
        result = self.decision(name) if name else self.library.nth(secrets.randbits(32))
        if not result:
            raise HTTPException(404, "empty_index")
        return result

    @cached_property
    def logins(self) -> Logins:
        return Logins(self.feedback, self.token)

    @cached_property
    def cookie_name(self) -> str:
        """A browser shares cookies between the ports of a host, so each store names its own."""
        return f"kivonat-editor-{hmac.digest(self.feedback.secret, b'cookie', 'sha256')[:4].hex()}"

    def is_open(self) -> bool:
        """Whether the editors' pages need no login. A revoked editor counts, so revoking never opens them."""
        return not (self.token or self.is_public or self.logins.editors())

    def login_of(self, request: Request) -> Login | None:
        """Looked up once, so that a request let in under a name is stored under it too."""
        if not hasattr(request.state, "login"):
            key = request.headers.get("authorization", "").removeprefix("Bearer ")
            session = request.cookies.get(self.cookie_name)
            by_key = self.logins.of_key(key) if key else None
            request.state.login = by_key or (self.logins.of_session(session) if session else None)
        login: Login | None = request.state.login
        return login

    def name_of(self, request: Request) -> str | None:
        """The editor's own name. The shared token and open access have none."""
        login = self.login_of(request)
        return login.name if login else None

    def is_editor(self, request: Request) -> bool:
        return self.login_of(request) is not None or self.is_open()

    def end_session(self, request: Request) -> None:
        if session := request.cookies.get(self.cookie_name):
            self.logins.end_session(session)


def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def require_editor(request: Request) -> None:
    if not _site(request).is_editor(request):
        raise HTTPException(401, "needs_token", {"WWW-Authenticate": "Bearer"})
    request.state.is_private = _site(request).login_of(request) is not None


async def _site_for_a_decision(request: Request) -> AsyncIterator[Site]:
    async with _site(request).decisions.turn(request):
        yield _site(request)


async def _site_for_a_question(request: Request) -> AsyncIterator[Site]:
    async with _site(request).questions.turn(request):
        yield _site(request)


OurSite = Annotated[Site, Depends(_site)]
# The same, with a slot that is held while the route's function runs.
SiteForADecision = Annotated[Site, Depends(_site_for_a_decision, scope="function")]
SiteForAQuestion = Annotated[Site, Depends(_site_for_a_question, scope="function")]


def language_of(request: Request) -> str:
    accepted = [tag.strip()[:2] for tag in request.headers.get("accept-language", "").lower().split(",")]
    wanted = [request.query_params.get("lang"), request.cookies.get("kivonat-lang"), *accepted]
    return next((str(each) for each in wanted if each in PAGE_LANGUAGES), DEFAULT_LANGUAGE)


@cache
def words_of(language: str) -> dict[str, Any]:
    return read_table(language, "pages", dict[str, Any])


def link(path: str, **parameters: object) -> str:
    given = {name: value for name, value in parameters.items() if value not in (None, "", [])}
    return f"{path}?{urlencode(given, doseq=True)}" if given else path


class Place(NamedTuple):
    """Where the reader is, so that the same can be shown in another language."""

    path: str
    parameters: Sequence[tuple[str, object]] = ()
    posted: Mapping[str, str] | None = None  # the form that gives this page again, and stores nothing

    def address(self, **changes: object) -> str:
        """With some of its parameters changed."""
        given = [*((name, value) for name, value in self.parameters if name not in changes), *changes.items()]
        query = urlencode([(name, value) for name, value in given if value not in (None, "")], doseq=True)
        # With two slashes, it would name another site.
        return f"/{quote(self.path.lstrip('/'))}{'?' if query else ''}{query}"

    def toggler(self, name: str, chosen: Sequence[str]) -> Callable[[str], str]:
        """From a filter's value to the first page without it if it is chosen, and else with it."""
        present = self.address(page=None, **{name: chosen})
        opening = f"{present}{'&' if '?' in present else '?'}{name}="

        def address(value: str) -> str:
            if value in chosen:
                return self.address(page=None, **{name: [each for each in chosen if each != value]})
            return opening + quote_plus(value)  # a page has hundreds of these

        return address


def place_of(request: Request) -> Place:
    if request.method == "GET":
        return Place(request.url.path, request.query_params.multi_items())
    # A form's answer has no address, so the nearest place is the page that had the form.
    _, _, referrer = request.headers.get("referer", "").partition(f"//{request.url.netloc}/")
    path, _, query = referrer.partition("?")
    return Place(_FORM_PAGES.get(f"/{path}", f"/{path}"), parse_qsl(query))


def _visitor(request: Request) -> tuple[Login | None, bool]:
    """The login, and whether it is an editor. A reader's page or an error is shown without the store too."""
    try:
        return _site(request).login_of(request), _site(request).is_editor(request)
    except SetupError:
        return None, False


def page(
    request: Request, template: str, status: int = 200, place: Place | None = None, **values: object
) -> Response:
    language, at = language_of(request), place or place_of(request)
    login, is_editor = _visitor(request)
    if login and request.method == "GET":
        request.state.is_private = True
    shared = {"lang": language, "t": words_of(language), "link": link, "path": request.url.path}
    shared |= {"here": at.address, "toggler": at.toggler, "login": login, "is_editor": is_editor}
    shared |= {"login_link": None if is_editor else link("/login", next=at.address(lang=None))}
    shared |= {
        "card": card,
        "tidy": tidy,
        "written": claims,
        "cautions_of": cautions_of,
        "card_words": card_table(language).words,
    }
    shared |= {"posted": at.posted, "hit_lines": hit_lines, "marked_runs": marked_runs, "searched": ""}
    others = {code: words_of(code)["language_name"] for code in PAGE_LANGUAGES if code != language}
    html = _TEMPLATES.get_template(template).render(shared | {"other_languages": others} | values)
    response = HTMLResponse(html, status, {"Vary": "Accept-Language, Cookie"})
    if request.query_params.get("lang") in PAGE_LANGUAGES:
        response.set_cookie("kivonat-lang", language, max_age=365 * 24 * 3600, httponly=True)
    return response


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


_TEMPLATES = Environment(
    loader=PackageLoader("kivonat.web"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)
