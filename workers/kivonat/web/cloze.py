"""The Cloze page. The right answers and the clock stay on the server."""

import secrets
import time
from functools import lru_cache
from typing import Annotated

import orjson
from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response
from pydantic import BaseModel

from kivonat.readability.cloze.corpus import Corpus
from kivonat.readability.cloze.items import require_enough, smart_cloze, with_gaps
from kivonat.search.backend import Flat, Term
from kivonat.search.library import Library
from kivonat.web.forms import Grade
from kivonat.web.site import OurSite, Place, SiteForADecision, page, require_editor

router = APIRouter(include_in_schema=False, dependencies=[Depends(require_editor)])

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


@router.get("/review/cloze")
def cloze(request: Request, site: SiteForADecision, id: str | None = None) -> Response:
    result = site.decision_or_any(id)
    text = "\n".join(" ".join(sentence.text.split()) for sentence in result.sentences)
    corpus = _corpus(site.library, result.language, int(time.time() / _CORPUS_SECONDS))
    items = smart_cloze(text, corpus, secrets.token_hex())
    sheet, right = secrets.token_hex(8), [item.options.index(item.answer) for item in items]
    row = {"sheet": sheet, "decision": result.id, "version": result.version, "started": time.time()}
    site.feedback.add(
        "cloze_sheets",
        row
        | {
            "options": orjson.dumps([each.options for each in items]).decode(),
            "answers": orjson.dumps(right).decode(),
        },
    )
    options = [item.options for item in items]
    return page(
        request,
        "cloze.html",
        place=Place("/review/cloze", [("id", result.id)]),
        sheet=sheet,
        language=result.language,
        texts=with_gaps(text, items),
        options=options,
        saved=None,
    )


@router.post("/review/cloze")
def save_answers(request: Request, site: OurSite, given: Annotated[ClozeAnswers, Form()]) -> Response:
    asked = site.feedback.sheet("cloze_sheets", given.sheet)
    if not asked:
        raise HTTPException(422, "no_sheet")
    options, right = orjson.loads(asked["options"]), orjson.loads(asked["answers"])
    if len(given.choice) != len(right) or not all(0 <= each < len(options[0]) for each in given.choice):
        raise HTTPException(422, "no_sheet")
    answers = [
        {"chosen": own[at], "right": own[wanted]}
        for own, at, wanted in zip(options, given.choice, right, strict=True)
    ]
    row = {name: asked[name] for name in ("sheet", "decision", "version")} | {
        "items": len(right),
        "correct": sum(each["chosen"] == each["right"] for each in answers),
        "answers": orjson.dumps(answers).decode(),
        "seconds": round(time.time() - asked["started"], 1),
        "ease": given.ease,
    }
    site.feedback.add("cloze", row)
    return page(request, "cloze.html", saved=site.feedback.sheet("cloze", given.sheet))
