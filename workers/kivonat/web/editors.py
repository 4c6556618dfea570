"""The editors' pages: blind review, picking sentences, and the report."""

import secrets
from typing import Annotated

import orjson
from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.responses import RedirectResponse
from msgspec.structs import replace
from pydantic import BaseModel

from kivonat.desk import review
from kivonat.web.forms import Grade
from kivonat.web.marking import paragraphs_of
from kivonat.web.site import OurSite, Place, Site, SiteForADecision, link, page, require_editor

router = APIRouter(include_in_schema=False)
guarded = APIRouter(dependencies=[Depends(require_editor)])


class Grades(BaseModel):
    id: str
    version: int
    sheet: str
    grade0: Grade
    grade1: Grade
    grade2: Grade

    def save(self, site: Site) -> None:
        seed = review.secret_seed(site.feedback, self.sheet)
        extracts = review.blind_extracts(site.decision(self.id, self.version), site.setup, seed)
        shared = {"sheet": self.sheet, "decision": self.id, "version": self.version}
        rows = [
            shared | {"method": extract.made_by.method, "model": extract.made_by.model, "grade": grade}
            for extract, grade in zip(extracts, (self.grade0, self.grade1, self.grade2), strict=True)
        ]
        site.feedback.add("reviews", *rows)


class Picks(BaseModel):
    id: str
    version: int
    start: list[int] = []


@guarded.get("/review")
def blind_review(
    request: Request, site: SiteForADecision, id: str | None = None, saved: bool = False
) -> Response:
    result = site.decision_or_any(id)
    sheet = secrets.token_hex(8)
    extracts = review.blind_extracts(result, site.setup, review.secret_seed(site.feedback, sheet))
    place = Place("/review", [("id", result.id)])
    # A highlighted extract would give itself away.
    paragraphs = paragraphs_of(replace(result, sentences=[], citations=[]))
    return page(
        request,
        "review.html",
        place=place,
        paragraphs=paragraphs,
        result=result,
        sheet=sheet,
        extracts=extracts,
        saved=saved,
    )


@guarded.post("/review")
def save_grades(site: SiteForADecision, grades: Annotated[Grades, Form()]) -> Response:
    grades.save(site)
    return RedirectResponse(link("/review", saved=1), 303)


@guarded.get("/review/pick")
def pick(request: Request, site: SiteForADecision, id: str) -> Response:
    result = site.decision(id)
    return page(request, "pick.html", result=result, segments=review.segments_of(result))


@guarded.post("/review/pick")
def save_picks(site: SiteForADecision, picks: Annotated[Picks, Form()]) -> Response:
    review.save_picks(site.feedback, site.decision(picks.id, picks.version), picks.start)
    return RedirectResponse(link("/review", saved=1), 303)


@guarded.get("/review/report")
def report(request: Request, site: OurSite) -> Response:
    comments = [row for row in site.feedback.rows("ratings") if row["comment"]][::-1][:50]
    return page(request, "report.html", report=site.feedback.report(), comments=comments)


@guarded.get("/review/picks.jsonl")
def export(site: OurSite) -> Response:
    rows = review.picked_rows(site.feedback, site.library, lambda _: None)
    lines = b"".join(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows)
    return Response(lines, media_type="application/jsonl", headers={"Content-Disposition": "attachment"})


router.include_router(guarded)
