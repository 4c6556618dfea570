"""The page and the API on which an editor checks a written summary. Nothing is kept."""

import msgspec
from fastapi import APIRouter, Depends, HTTPException, Request, Response
from msgspec.structs import replace
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from kivonat.display.claims import claim_lines
from kivonat.errors import Refused
from kivonat.messages import MAX_SUMMARY_CHARACTERS, Check, Decision, Result
from kivonat.web.api import gives
from kivonat.web.forms import as_typed
from kivonat.web.guard import MAX_UPLOAD_BYTES
from kivonat.web.site import OurSite, Place, Site, as_json, page, require_editor
from kivonat.web.uploads import with_checked_summary

router = APIRouter(dependencies=[Depends(require_editor)])


class Checking(BaseModel, str_min_length=1):
    summary: str = Field(description=f"Up to {MAX_SUMMARY_CHARACTERS:,} characters.")
    id: str | None = Field(None, description="An indexed decision. Give either this or `text`.")
    text: str | None = Field(None, description="A decision's text.")
    language: str | None = Field(None, description="Of `text`. Without it, it is detected.")


@router.post("/api/check", responses=gives(Check))
async def check(request: Request, site: OurSite, given: Checking) -> Response:
    """Each claim's verdict and passage. `unverified` is not approval. For editors."""
    if given.id and not given.text:
        decision = _decision_of(await run_in_threadpool(site.decision, given.id))
    elif given.text and not given.id:
        decision = Decision("text", given.text, language=given.language)
    else:
        raise HTTPException(422, "id_or_text")
    return as_json((await _checked(request, site, decision, given.summary)).check)


@router.get("/review/check", include_in_schema=False)
def check_form(request: Request, site: OurSite, id: str) -> Response:
    return _page(request, site.decision(id), "")


@router.post("/review/check", include_in_schema=False)
async def check_on_the_page(request: Request, site: OurSite, id: str) -> Response:
    """A summary that cannot be checked comes back in its box, with the cause."""
    async with request.form(max_files=0, max_fields=1, max_part_size=MAX_UPLOAD_BYTES) as form:
        summary = as_typed(form.get("summary", ""))
    indexed = await run_in_threadpool(site.decision, id)
    try:
        checked = await _checked(request, site, _decision_of(indexed), summary)
    except HTTPException as error:
        status, problem = error.status_code, error.detail
    except Refused as refusal:
        status, problem = (413, "costly_summary") if refusal.cause == "too_large" else (422, "cannot_check")
    else:
        return await run_in_threadpool(_page, request, indexed, summary, checked)
    return await run_in_threadpool(_page, request, indexed, summary, None, problem, status)


async def _checked(request: Request, site: Site, decision: Decision, summary: str) -> Result:
    if len(summary) > MAX_SUMMARY_CHARACTERS:
        raise HTTPException(413, "long_summary")
    if not any(map(str.isalnum, summary)):
        raise HTTPException(422, "no_summary")
    return await with_checked_summary(request, site, replace(decision, summary=summary))


def _decision_of(result: Result) -> Decision:
    """As the publisher gave it, so that the page and the stream reach the same verdict."""
    decision = msgspec.convert(result, Decision, from_attributes=True)
    return replace(decision, **dict.fromkeys(result.inferred))


def _page(
    request: Request,
    result: Result,
    summary: str,
    checked: Result | None = None,
    problem: str | None = None,
    status: int = 200,
) -> Response:
    claims = claim_lines(summary, checked.check) if checked else []
    return page(
        request,
        "check.html",
        status,
        Place("/review/check", [("id", result.id)], {"summary": summary} if summary else None),
        result=result,
        summary=summary,
        checked=checked,
        claims=claims,
        problem=problem,
    )
