"""The JSON API. Its OpenAPI document is at /openapi.json."""

from typing import Any

import msgspec
from fastapi import APIRouter, Depends, Request, Response

from kivonat.ask.adviser import AnsweredPoint
from kivonat.desk.history import Past
from kivonat.desk.queue import Queued
from kivonat.desk.report import report_of
from kivonat.messages import Check, Result
from kivonat.search.graph import Links, links_of
from kivonat.search.library import Hit, Hits
from kivonat.web.forms import Rating, SearchQuery
from kivonat.web.site import OurSite, as_json, require_editor
from kivonat.web.uploads import extract_of


class Problem(msgspec.Struct):
    error: str


_ANSWERS: list[Any] = [
    Hits,
    Result,
    Check,
    Links,
    list[Hit],
    list[AnsweredPoint],
    list[Past],
    list[Queued],
    Problem,
]
_COMPONENTS = msgspec.json.schema_components(_ANSWERS, ref_template="#/components/schemas/{name}")
# Generated clients know this type by the name under which it was published.
_REFERENCES, SCHEMAS = msgspec.json.decode(
    msgspec.json.encode(_COMPONENTS).replace(b"AnsweredPoint", b"Part")
)


def gives(kind: Any, status: int | str = 200) -> dict[int | str, dict[str, Any]]:
    return {status: {"content": {"application/json": {"schema": _REFERENCES[_ANSWERS.index(kind)]}}}}


router = APIRouter(prefix="/api", responses=gives(Problem, "4XX") | gives(Problem, 503))
_ANY_FILE = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


@router.get("/search", responses=gives(Hits))
def search(site: OurSite, query: SearchQuery) -> Response:
    """Hits with their extracts, and counts for each filter."""
    return as_json(query.run(site))


@router.get("/decision", responses=gives(Result))
def decision(site: OurSite, id: str) -> Response:
    return as_json(site.decision(id))


@router.get("/links", responses=gives(Links))
def links(site: OurSite, id: str) -> Response:
    """What a decision cites and what cites it, with appeals apart from precedents."""
    return as_json(links_of(site.library, site.decision(id)))


@router.get("/similar", responses=gives(list[Hit]))
def similar(site: OurSite, id: str) -> Response:
    return as_json(site.library.similar(site.decision(id)))


@router.post("/extract", responses=gives(Result), openapi_extra={"requestBody": _ANY_FILE})
async def extract(request: Request, site: OurSite) -> Response:
    """The body is one decision: DOCX, RTF, PDF, HTML, text, or an ingest message. It is not kept."""
    return as_json(await extract_of(request, site, "upload", await request.body()))


@router.post("/ratings", status_code=204)
def rate(site: OurSite, rating: Rating) -> None:
    rating.save(site)


@router.get("/report", dependencies=[Depends(require_editor)])
def report(site: OurSite) -> Response:
    """Grades by method and by editor, and editors' agreement. For editors: send the token as a bearer."""
    return as_json(report_of(site.feedback))
