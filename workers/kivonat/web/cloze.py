"""The Cloze page, which any reader may use."""

import time
from functools import lru_cache
from typing import Annotated

import orjson
from fastapi import APIRouter, Form, HTTPException, Request, Response
from pydantic import BaseModel

from kivonat.desk import cloze_sheets
from kivonat.readability.cloze.corpus import Corpus
from kivonat.readability.cloze.items import require_enough, with_gaps
from kivonat.search.backend import Flat, Term
from kivonat.search.library import Library
from kivonat.web.forms import Grade
from kivonat.web.site import OurSite, Place, SiteForADecision, link, page
from kivonat.web.visitors import OurVisitor

router = APIRouter(include_in_schema=False)

_CORPUS_DECISIONS = 150
_CORPUS_SECONDS = 3600


class ClozeAnswers(BaseModel):
    sheet: str
    choice: list[int]
    ease: Grade


@lru_cache(maxsize=2)
def _corpus(library: Library, language: str, _hour: int) -> Corpus:
    newest = library.index.search(Flat(Term("language", language)), _CORPUS_DECISIONS, by_date=True).hits
    results = library.results([name for name, _ in newest])
    return require_enough(Corpus((result.text[:100_000] for result in results), language))


@router.get("/cloze")
@router.get("/review/cloze")
def cloze(
    request: Request,
    site: SiteForADecision,
    visitor: OurVisitor,
    id: str | None = None,
    sheet: str | None = None,
    lang: str | None = None,
) -> Response:
    result = site.decision_or_any(id)
    if not sheet:
        corpus = _corpus(site.library, result.language, int(time.time() / _CORPUS_SECONDS))
        sheet = cloze_sheets.new_sheet(site.feedback, result, corpus)
        return visitor.redirect(link(request.url.path, id=result.id, sheet=sheet, lang=lang))
    own = cloze_sheets.readers_copy(site.feedback, sheet, visitor.name)
    if not own or own["decision"] != result.id:
        raise HTTPException(404, "no_sheet")
    if not cloze_sheets.fits(own, result):
        raise HTTPException(409, "changed")
    items, saved = cloze_sheets.items_of(own), site.feedback.row("cloze", sheet=own["sheet"])
    response = visitor.page(
        "cloze.html",
        sheet=own["sheet"],
        language=result.language,
        texts=with_gaps(cloze_sheets.text_of(result), items),
        options=[item.options for item in items],
        saved=saved,
        chosen=[each["chosen"] for each in orjson.loads(saved["answers"])] if saved else [],
    )
    return visitor.remembered(response)


@router.post("/cloze")
@router.post("/review/cloze")
def save_answers(request: Request, site: OurSite, given: Annotated[ClozeAnswers, Form()]) -> Response:
    """The first answers stand: after them the reader has seen the score, and has had more time."""
    sheet = site.feedback.row("cloze_sheets", sheet=given.sheet)
    if not sheet or not (row := cloze_sheets.marked(sheet, given.choice, given.ease)):
        raise HTTPException(422, "no_sheet")
    site.feedback.add("cloze", row)
    (saved,) = site.feedback.rows("cloze", sheet=given.sheet)
    is_saved = (saved["answers"], saved["ease"]) == (row["answers"], row["ease"])
    address = [("id", sheet["decision"]), ("sheet", cloze_sheets.name_of_original(sheet))]
    place = Place(request.url.path, address)
    return page(request, "cloze.html", place=place, saved=saved, is_thanked=is_saved, texts=None)
