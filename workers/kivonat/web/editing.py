"""The editors' queue, and the page on which they correct a card."""

from typing import Annotated, Any, NamedTuple, get_args
from urllib.parse import quote, unquote

from fastapi import APIRouter, Depends, Form, HTTPException, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, TypeAdapter, ValidationError

from kivonat.desk.changes import Changes
from kivonat.desk.correcting import Clash, Correction, Deeds, steps_to_undo
from kivonat.desk.history import past_of
from kivonat.desk.queue import Queue
from kivonat.editing.anchors import Span
from kivonat.editing.applying import text_fingerprint, value_of
from kivonat.editing.sentences import choices_in
from kivonat.errors import Refused
from kivonat.messages import EDITABLE, Merits, Outcome, Result
from kivonat.search.attention import card_mark
from kivonat.search.library import MOST_HITS
from kivonat.web.edit_api import Values, editor_of, save
from kivonat.web.errors import message_for_a_reader
from kivonat.web.site import OurSite, Place, Site, SiteForADecision, language_of, link, page, require_editor

router = APIRouter(include_in_schema=False, dependencies=[Depends(require_editor)])

_NAME_COOKIE = "kivonat-name"
_CARDS_A_PAGE = 20
_RECENT_DEEDS = 5
Skip = Annotated[int | None, Query(ge=0, le=MOST_HITS - _CARDS_A_PAGE)]
_SPANS = TypeAdapter(list[Span])


class Shown(BaseModel):
    """What the form was filled with, so that only what the editor changed counts as theirs."""

    card: str
    text: int
    sentences: list[Span]
    values: dict[str, str]

    @classmethod
    def of(cls, result: Result) -> "Shown":
        return cls(
            card=card_mark(result),
            text=text_fingerprint(result),
            sentences=[(each.start, each.end) for each in result.sentences],
            values={name: " ".join((value_of(result, name) or "").split()) for name in EDITABLE},
        )


class CardForm(BaseModel):
    shown: str
    action: Deeds = "edit"
    editor: str = ""
    sentence: list[str] = []
    subject: str = ""
    merits: str = ""
    court: str = ""
    case_number: str = ""
    decided: str = ""
    outcome: str = ""


class Draft(NamedTuple):
    """What an editor has changed and not yet saved."""

    editor: str = ""
    sentences: list[Span] | None = None
    values: dict[str, str] = {}  # noqa: RUF012 (never changed)


@router.get("/review/queue")
def queue(request: Request, site: OurSite, skip: Skip = None) -> Response:
    total, waiting = Queue(site.library, site.feedback).page(skip or 0, _CARDS_A_PAGE)
    recent = Changes(site.feedback).recent(_RECENT_DEEDS)
    more = (skip or 0) + _CARDS_A_PAGE
    next_skip = more if more < min(total, MOST_HITS - _CARDS_A_PAGE) else None
    values = {"total": total, "waiting": waiting, "recent": recent, "skip": skip or 0, "next_skip": next_skip}
    return page(request, "queue.html", 200, None, **values)


@router.get("/review/next")
def next_card(site: OurSite, skip: Skip = None) -> Response:
    """It leads on, so that each card has an address of its own for Back to return to."""
    _, waiting = Queue(site.library, site.feedback).page(skip or 0, 1)
    address = link("/review/edit", id=waiting[0].result.id, skip=skip or 0) if waiting else "/review/queue"
    return RedirectResponse(address, 303)


@router.get("/review/edit")
def edit_form(request: Request, site: SiteForADecision, id: str, skip: Skip = None) -> Response:
    """With `skip`, the editor is going through the queue, and has passed over so many cards."""
    return _page(
        request, site, site.decision(id), skip, Draft(unquote(request.cookies.get(_NAME_COOKIE, "")))
    )


@router.post("/review/edit")
def save_card(
    request: Request, site: SiteForADecision, id: str, form: Annotated[CardForm, Form()], skip: Skip = None
) -> Response:
    """Saving with no change approves the card. One that cannot be saved comes back as it was typed."""
    shown, draft = _draft_in(form)
    try:
        has_changes = draft.values or draft.sentences is not None
        action = "approve" if form.action == "edit" and not has_changes else form.action
        values = Values.model_validate({name: value or None for name, value in draft.values.items()}).given()
        correction = Correction(editor_of(request, site, form.editor), action, draft.sentences, values)
        save(site, id, correction, card=shown.card)
    except Clash:
        result = site.decision(id)
        if text_fingerprint(result) != shown.text:  # then the spans would be of other words
            draft = draft._replace(sentences=None)
        return _page(request, site, result, skip, draft, HTTPException(409, "clash"))
    except (Refused, HTTPException, ValidationError) as error:
        problem = RequestValidationError(error.errors()) if isinstance(error, ValidationError) else error
        return _page(request, site, site.decision(id), skip, draft, problem, shown)
    moves_on = skip is not None and action in ("edit", "approve")
    address = link("/review/next", skip=skip) if moves_on else link("/review/edit", id=id, skip=skip)
    response = RedirectResponse(address, 303)
    if not site.name_of(request):
        response.set_cookie(_NAME_COOKIE, quote(correction.editor), max_age=365 * 24 * 3600, httponly=True)
    return response


def _draft_in(form: CardForm) -> tuple[Shown, Draft]:
    try:
        shown = Shown.model_validate_json(form.shown)
        spans = sorted(_SPANS.validate_python([each.split("-") for each in form.sentence]))
    except ValidationError:
        raise HTTPException(422, "bad_request") from None
    if form.action != "edit":
        return shown, Draft(form.editor)
    typed = {name: " ".join(getattr(form, name).split()) for name in EDITABLE}
    values = {str(name): value for name, value in typed.items() if value != shown.values.get(name)}
    return shown, Draft(form.editor, None if spans == shown.sentences else spans, values)


def _page(
    request: Request,
    site: Site,
    result: Result,
    skip: int | None,
    draft: Draft,
    problem: Exception | None = None,
    seen: Shown | None = None,
) -> Response:
    """`seen` is what the editor last saw, if this page does not tell them of changes since."""
    changes, shown = Changes(site.feedback), Shown.of(result)
    history = changes.history(result.id)
    if seen and seen.card != shown.card:
        return _page(request, site, result, skip, Draft(draft.editor), HTTPException(409, "clash"))
    values: dict[str, Any] = {
        "result": result,
        "hit": site.library.hits([result])[0],
        "waiting": Queue(site.library, site.feedback).waiting(result),
        "choices": choices_in(result),
        "shown": shown.model_dump_json(),
        "chosen": shown.sentences if draft.sentences is None else draft.sentences,
        "values": shown.values | draft.values,
        "options": {"merits": get_args(Merits), "outcome": get_args(Outcome)},
        "editor": draft.editor,
        "skip": skip,
        "past": past_of(history, result)[::-1],
        "can_undo": bool(steps_to_undo(history)),
        "last_deed": next(iter(changes.recent(1, site.name_of(request) or draft.editor)), None),
        "problem": problem and message_for_a_reader(problem, language_of(request)),
    }
    status = getattr(problem, "status_code", 422) if problem else 200
    return page(
        request, "edit.html", status, Place("/review/edit", [("id", result.id), ("skip", skip)]), **values
    )
