"""The readers' pages."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile

from kivonat.languages.citations import case_of
from kivonat.search.backend import any_of
from kivonat.search.graph import links_of
from kivonat.search.library import MOST_HITS, hit_of
from kivonat.web.forms import Rating, SearchQuery
from kivonat.web.guard import MAX_UPLOAD_BYTES
from kivonat.web.marking import pieces_of
from kivonat.web.site import OurSite, link, page
from kivonat.web.uploads import extract_of

router = APIRouter(include_in_schema=False)


@router.get("/")
def search(request: Request, site: OurSite, query: SearchQuery) -> Response:
    found = query.run(site)
    has_next = (query.page + 1) * query.size <= MOST_HITS and query.page * query.size < found.total
    return page(request, "search.html", query=query, found=found, has_next=has_next)


@router.get("/decision")
def decision(
    request: Request, site: OurSite, id: str, start: int = 0, end: int = 0, rated: bool = False
) -> Response:
    result = site.decision(id)
    return page(
        request,
        "decision.html",
        result=result,
        hit=hit_of(result),
        pieces=pieces_of(result, (start, end)),
        links=links_of(site.library, result),
        similar=site.library.similar(result),
        rated=rated,
    )


@router.get("/cited")
def cited(site: OurSite, key: str) -> Response:
    """Where a citation leads: to that decision if the index has just one, else to those that cite it."""
    hits = site.library.index.search(any_of("docket", [case_of(key) or key]), 2).hits
    return RedirectResponse(link("/decision", id=hits[0][0]) if len(hits) == 1 else link("/", q=key), 303)


@router.post("/rate")
def rate(site: OurSite, rating: Annotated[Rating, Form()]) -> Response:
    rating.save(site)
    return RedirectResponse(link("/decision", id=rating.id, rated=1) + "#rating", 303)


@router.get("/try")
def try_form(request: Request) -> Response:
    return page(request, "try.html", result=None)


@router.post("/try")
async def try_it(request: Request, site: OurSite) -> Response:
    # A pasted decision is larger than a form's field may usually be.
    async with request.form(max_files=1, max_fields=2, max_part_size=MAX_UPLOAD_BYTES) as form:
        file, name, data = form.get("file"), "text", str(form.get("text", "")).encode()
        if isinstance(file, UploadFile) and file.filename:
            name, data = file.filename, await file.read()
    result = await extract_of(request, site, name, data)
    return await run_in_threadpool(
        page, request, "try.html", result=result, hit=hit_of(result), pieces=pieces_of(result, None)
    )
