"""A search from a statement of facts, and a search as a feed."""

from typing import Annotated

from fastapi import APIRouter, Body, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from kivonat.search.facts import query_from_facts
from kivonat.search.feed import FEED_ENTRIES, feed_of
from kivonat.search.library import Hits
from kivonat.web.api import gives
from kivonat.web.forms import Search, SearchQuery, Within, as_typed
from kivonat.web.site import OurSite, Site, as_json, link

_ATOM = "application/atom+xml"

router = APIRouter()


def feed_link(query: Search) -> str:
    """The same for each page and order of a search."""
    asked = query.model_dump(include={"q", "match", "within"}, exclude_defaults=True)
    return link("/api/feed", **asked, **query.filters)


@router.get("/api/feed", response_class=Response, responses={200: {"content": {_ATOM: {}}}})
def feed(request: Request, site: OurSite, query: SearchQuery) -> Response:
    """The newest 50 hits of a search, as an Atom feed."""
    found = query.model_copy(update={"sort": "date", "page": 1, "size": FEED_ENTRIES}).run(site)
    root = str(request.base_url).rstrip("/")
    title = " · ".join(filter(None, ["Kivonat", query.q, *map(", ".join, query.filters.values())]))
    atom = feed_of(
        found.hits, title, root + feed_link(query), lambda hit: root + link("/decision", id=hit.id)
    )
    return Response(atom, media_type=_ATOM)


@router.post("/facts", include_in_schema=False)
def facts_page(
    site: OurSite,
    query: SearchQuery,
    facts: Annotated[str, Form()],
    within: Annotated[Within, Form()] = "text",
) -> Response:
    """Leads to a plain search, whose words the reader can see and change."""
    words = _from_facts(site, query, as_typed(facts)).q
    part = None if within == "text" else within
    return RedirectResponse(link("/", q=words, within=part, **query.filters), 303)


@router.post("/api/facts", responses=gives(Hits))
def facts(site: OurSite, query: SearchQuery, facts: Annotated[str, Body(embed=True)]) -> Response:
    """Decisions that have the most telling words of a statement of facts. It is not kept."""
    return as_json(_from_facts(site, query, facts).run(site))


def _from_facts(site: Site, query: Search, facts: str) -> Search:
    if not (words := query_from_facts(facts, site.library)):
        raise HTTPException(422, "no_telling_word")
    return query.model_copy(update={"q": words})
