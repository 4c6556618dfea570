"""The page and the API of `ask`. A question is posted, so that it stays out of addresses and histories."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel, Field

from kivonat.ask.adviser import AnsweredPoint
from kivonat.ask.question import MAX_QUESTION_CHARACTERS
from kivonat.web.api import gives
from kivonat.web.forms import AS_TYPED
from kivonat.web.site import OurSite, Place, Site, SiteForAQuestion, as_json
from kivonat.web.visitors import OurVisitor, Visitor

router = APIRouter()


class Asking(BaseModel):
    question: str = ""
    after: str = Field(default="", description="The question that this one follows up.")
    limit: int = Field(default=5, ge=1, le=20)

    def answer(self, site: Site) -> list[AnsweredPoint]:
        return site.adviser.ask(self.question, self.after, self.limit)


class AskingOnThePage(Asking):
    question: Annotated[str, AS_TYPED] = ""
    after: Annotated[str, AS_TYPED] = ""


Question = Annotated[str, Field(max_length=MAX_QUESTION_CHARACTERS)]


class Grading(BaseModel):
    question: Question
    after: Question = Field("", description="The question that this one follows up.")
    id: str
    version: int
    grade: Literal["right", "near", "unrelated"]

    def row(self, site: Site) -> dict[str, Any]:
        site.decision(self.id, self.version)
        return {"decision": self.id} | self.model_dump(exclude={"id"})


class GradingOnThePage(Grading):
    question: Annotated[Question, AS_TYPED]
    after: Annotated[Question, AS_TYPED] = ""


@router.get("/ask", include_in_schema=False)
def ask_form(visitor: OurVisitor) -> Response:
    # A browser goes Back to a posted page only if its cookies have not changed since, so this one is set now.
    return visitor.remembered(visitor.page("ask.html", asking=Asking(), parts=None))


@router.post("/ask", include_in_schema=False)
def ask_on_the_page(
    site: SiteForAQuestion, visitor: OurVisitor, asking: Annotated[AskingOnThePage, Form()]
) -> Response:
    return _answers(site, visitor, asking)


@router.post("/ask/grade", include_in_schema=False)
def grade_on_the_page(
    site: SiteForAQuestion, visitor: OurVisitor, grading: Annotated[GradingOnThePage, Form()]
) -> Response:
    asking = Asking(question=grading.question, after=grading.after)
    entry = _entry(visitor, asking, grading.id, grading.version)
    site.feedback.put("answers", grading.row(site) | {"entry": entry})
    return _answers(site, visitor, asking, just_graded=grading.id)


def _entry(visitor: Visitor, asking: Asking, decision: str, version: int) -> str:
    return visitor.site.feedback.mark(visitor.name, asking.question, asking.after, decision, version)


def _answers(site: Site, visitor: Visitor, asking: Asking, just_graded: str | None = None) -> Response:
    parts = asking.answer(site)
    own_grades = {
        reply.id: row["grade"]
        for part in parts
        for reply in part.answers + part.related
        if (row := site.feedback.row("answers", entry=_entry(visitor, asking, reply.id, reply.version)))
    }
    response = visitor.page(
        "ask.html",
        place=Place("/ask", posted={"question": asking.question, "after": asking.after}),
        asking=asking,
        parts=parts,
        own_grades=own_grades,
        just_graded=just_graded,
        thread=f"{asking.after} {asking.question}".strip()[-MAX_QUESTION_CHARACTERS:],
    )
    return visitor.remembered(response)


@router.post("/api/ask", responses=gives(list[AnsweredPoint]))
def ask(site: SiteForAQuestion, asking: Asking) -> Response:
    """A part for each thing asked, with the courts' own sentences. This is research, not legal advice."""
    return as_json(asking.answer(site))


@router.post("/api/answers", status_code=204)
def grade(site: OurSite, grading: Grading) -> None:
    site.feedback.add("answers", grading.row(site))
