"""The readers' pages."""

import math
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Query, Request, Response
from fastapi.responses import RedirectResponse
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile

from kivonat.languages.citations import act_of, section_of
from kivonat.search.backend import any_of
from kivonat.search.filters import short_names
from kivonat.search.graph import decisions_cited_as, links_of
from kivonat.search.library import MOST_HITS, hit_of
from kivonat.search.marks import marks_in, merged
from kivonat.web.finding import feed_link
from kivonat.web.forms import RatingOnThePage, Search, SearchQuery, as_typed, own_rating, rated_card
from kivonat.web.guard import MAX_UPLOAD_BYTES
from kivonat.web.marking import paragraphs_of
from kivonat.web.outline import jumps_to, part_starts, reference_to
from kivonat.web.site import OurSite, Place, link, page, place_of
from kivonat.web.uploads import extract_of
from kivonat.web.visitors import OurVisitor

router = APIRouter(include_in_schema=False)
_MOST_CITING = 10


@router.get("/")
def search(request: Request, site: OurSite, query: SearchQuery) -> Response:
    found = query.run(site)
    if found.total and query.page > (last := math.ceil(found.total / query.size)):
        return RedirectResponse(place_of(request).address(page=last), 303)  # an old link, and fewer hits now
    has_next = (query.page + 1) * query.size <= MOST_HITS and query.page * query.size < found.total
    return page(
        request,
        "search.html",
        query=query,
        found=found,
        has_next=has_next,
        searched=_search_in(request),
        feed=feed_link(query),
        short_names=short_names(),
    )


class Reading(Search):
    """A decision, with the passage to show and the search that led to it."""

    id: str
    start: int = 0
    end: int = 0
    rated: bool = False


def _search_in(request: Request) -> str:
    """The search's own parameters, which links carry to a decision and back."""
    given = request.query_params.multi_items()
    return urlencode([(name, value) for name, value in given if name in Search.model_fields and value])


@router.get("/decision")
def decision(
    request: Request, site: OurSite, visitor: OurVisitor, reading: Annotated[Reading, Query()]
) -> Response:
    result = site.decision(reading.id)
    matching = reading.matching(site) if reading.q else None
    matches = merged(marks_in(result, matching, most_of_a_term=None)) if matching else []
    starts, jumps = part_starts(result), jumps_to(matches)
    focus = (reading.start, reading.end) if reading.end else None
    return visitor.page(
        "decision.html",
        saved_as=f"rating {result.id}",
        own_rating=own_rating(site, visitor.name, result),
        rated_method=rated_card(result)["method"],
        result=result,
        hit=site.library.hits([result], query=matching)[0],
        paragraphs=paragraphs_of(result, focus, matches, [*starts.values(), *jumps]),
        part_starts=starts,
        match_count=len(matches),
        jumps=jumps,
        reference=reference_to(result, focus[0] if focus else None),
        reading=reading,
        searched=_search_in(request),
        links=links_of(site.library, result),
        similar=site.library.similar(result),
    )


@router.get("/cited")
def cited(
    request: Request, site: OurSite, key: Annotated[str, Query(max_length=500)], by: str = ""
) -> Response:
    """Where a citation leads. `by` is the citing decision, which tells whose case of that number is meant."""
    if act_of(key) or section_of(key):
        return RedirectResponse(link("/", q=key), 303)
    library = site.library
    held = decisions_cited_as(library, key, library.result(by) if by else None)
    if len(held) == 1:
        return RedirectResponse(link("/decision", id=held[0].id), 303)
    citing = [] if held else library.best(any_of("cited", [key]), _MOST_CITING, by_date=True)
    return page(request, "cited.html", key=key, held=library.hits(held), citing=citing)


@router.post("/rate")
def rate(
    request: Request, site: OurSite, visitor: OurVisitor, rating: Annotated[RatingOnThePage, Form()]
) -> Response:
    rating.save_as(site, visitor.name)
    address = "&".join(filter(None, [link("/decision", id=rating.id, rated=1), _search_in(request)]))
    return visitor.redirect(f"{address}#rating", saved_as=f"rating {rating.id}")


@router.get("/try")
def try_form(request: Request) -> Response:
    return page(request, "try.html", result=None, text="")


@router.post("/try")
async def try_it(request: Request, site: OurSite) -> Response:
    # A pasted decision is larger than a form's field may usually be.
    async with request.form(max_files=1, max_fields=2, max_part_size=MAX_UPLOAD_BYTES) as form:
        file, text = form.get("file"), as_typed(form.get("text", ""))
        if not isinstance(file, UploadFile) or not file.filename:
            name, data = "text", text.encode()
        elif not text.strip():
            name, data = file.filename, await file.read()
        else:
            # Either may be left over from an earlier try, and nothing tells which.
            return page(request, "try.html", 422, result=None, text=text)
    result = await extract_of(request, site, name, data)
    place = Place("/try", posted={"text": result.text})
    return await run_in_threadpool(
        page,
        request,
        "try.html",
        place=place,
        result=result,
        hit=hit_of(result),
        paragraphs=paragraphs_of(result),
    )
