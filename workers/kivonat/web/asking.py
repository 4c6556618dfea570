"""The page and the API of `ask`. A question is posted, so that it stays out of addresses and histories."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel, Field

from kivonat.ask.adviser import AnsweredPoint
from kivonat.ask.question import MAX_QUESTION_CHARACTERS
from kivonat.web.api import gives
from kivonat.web.site import OurSite, Place, Site, SiteForAQuestion, as_json, page

router = APIRouter()


class Asking(BaseModel):
    question: str = ""
    after: str = Field(default="", description="The question that this one follows up.")
    limit: int = Field(default=5, ge=1, le=20)

    def answer(self, site: Site) -> list[AnsweredPoint]:
        return site.adviser.ask(self.question, self.after, self.limit)


class Grading(BaseModel):
    question: str = Field(max_length=MAX_QUESTION_CHARACTERS)
    id: str
    version: int
    grade: Literal["right", "near", "unrelated"]

    def save(self, site: Site) -> None:
        site.decision(self.id, self.version)
        row = {"question": self.question, "decision": self.id, "version": self.version, "grade": self.grade}
        site.feedback.add("answers", row)


class GradingOnThePage(Grading):
    after: str = ""
    graded: list[str] = []


@router.get("/ask", include_in_schema=False)
def ask_form(request: Request) -> Response:
    return page(request, "ask.html", asking=Asking(), parts=None)


@router.post("/ask", include_in_schema=False)
def ask_on_the_page(request: Request, site: SiteForAQuestion, asking: Annotated[Asking, Form()]) -> Response:
    return _answers(request, site, asking, [])


@router.post("/ask/grade", include_in_schema=False)
def grade_on_the_page(
    request: Request, site: SiteForAQuestion, grading: Annotated[GradingOnThePage, Form()]
) -> Response:
    grading.save(site)
    return _answers(
        request, site, Asking(question=grading.question, after=grading.after), [*grading.graded, grading.id]
    )


def _answers(request: Request, site: Site, asking: Asking, graded: list[str]) -> Response:
    thread = f"{asking.after} {asking.question}".strip()[-MAX_QUESTION_CHARACTERS:]
    place = Place("/ask", posted={"question": asking.question, "after": asking.after})
    return page(
        request,
        "ask.html",
        place=place,
        asking=asking,
        parts=asking.answer(site),
        graded=graded,
        thread=thread,
    )


@router.post("/api/ask", responses=gives(list[AnsweredPoint]))
def ask(site: SiteForAQuestion, asking: Asking) -> Response:
    """A part for each thing asked, with the courts' own sentences. This is research, not legal advice."""
    return as_json(asking.answer(site))


@router.post("/api/answers", status_code=204)
def grade(site: OurSite, grading: Grading) -> None:
    grading.save(site)
