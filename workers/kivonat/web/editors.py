"""The editors' pages: blind review, picking sentences, and the report."""

import secrets
from typing import Annotated

import orjson
from fastapi import APIRouter, Depends, Form, Request, Response
from msgspec.structs import replace
from pydantic import BaseModel, Field

from kivonat.desk import review
from kivonat.desk.report import report_of
from kivonat.desk.training_rows import training_rows
from kivonat.messages import Result
from kivonat.web.forms import Grade
from kivonat.web.marking import paragraphs_of
from kivonat.web.site import OurSite, Site, SiteForADecision, link, page, require_editor
from kivonat.web.visitors import OurVisitor

router = APIRouter(include_in_schema=False)
guarded = APIRouter(dependencies=[Depends(require_editor)])


class Grades(BaseModel):
    id: str
    version: int
    sheet: str = Field(max_length=64)
    grade0: Grade
    grade1: Grade
    grade2: Grade


class Picks(BaseModel):
    id: str
    version: int
    start: list[int] = []


def _extracts(site: Site, result: Result, sheet: str) -> list[Result]:
    """The sheet's name sets their order, in a way that its reader cannot work out."""
    return review.blind_extracts(result, site.setup, site.feedback.mark(sheet))


@guarded.get("/review")
def blind_review(
    site: SiteForADecision,
    visitor: OurVisitor,
    id: str | None = None,
    sheet: str | None = None,
    lang: str | None = None,
) -> Response:
    result = site.decision(id) if id else review.next_to_review(site.feedback, site.library, visitor.name)
    if not result:
        site.decision_or_any(None)  # an empty index has a message of its own
        return visitor.page("review.html", saved_as="review", result=None)
    if not id or not sheet:
        return visitor.redirect(link("/review", id=result.id, sheet=secrets.token_hex(8), lang=lang))
    extracts = _extracts(site, result, sheet)
    return visitor.page(
        "review.html",
        saved_as="review",
        # A highlighted extract would give itself away.
        paragraphs=paragraphs_of(replace(result, sentences=[], citations=[])),
        result=result,
        sheet=sheet,
        extracts=extracts,
        own_grades=review.own_grades(site.feedback, visitor.name, extracts),
    )


@guarded.post("/review")
def save_grades(site: SiteForADecision, visitor: OurVisitor, given: Annotated[Grades, Form()]) -> Response:
    extracts = _extracts(site, site.decision(given.id, given.version), given.sheet)
    grades = given.grade0, given.grade1, given.grade2
    review.save_grades(site.feedback, visitor.name, given.sheet, extracts, grades)
    return visitor.redirect("/review", saved_as="review")


@guarded.get("/review/pick")
def pick(site: SiteForADecision, visitor: OurVisitor, id: str) -> Response:
    result = site.decision(id)
    segments = review.segments_of(result)
    picked = review.own_picks(site.feedback, visitor.name, id, segments)
    return visitor.page("pick.html", saved_as=f"pick {id}", result=result, segments=segments, picked=picked)


@guarded.post("/review/pick")
def save_picks(site: SiteForADecision, visitor: OurVisitor, picks: Annotated[Picks, Form()]) -> Response:
    review.save_picks(site.feedback, visitor.name, site.decision(picks.id, picks.version), picks.start)
    return visitor.redirect(link("/review/pick", id=picks.id), saved_as=f"pick {picks.id}")


@guarded.get("/review/report")
def report(request: Request, site: OurSite) -> Response:
    comments = [row for row in site.feedback.rows("ratings") if row["comment"]][::-1][:50]
    return page(request, "report.html", report=report_of(site.feedback), comments=comments)


@guarded.get("/review/picks.jsonl")
def export(site: OurSite) -> Response:
    rows = training_rows(site.feedback, site.library.index, lambda _: None, with_picks=True)
    lines = b"".join(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows)
    return Response(lines, media_type="application/jsonl", headers={"Content-Disposition": "attachment"})


router.include_router(guarded)
