"""The API by which editors correct cards."""

import threading
from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from pydantic import BaseModel, Field, StrictInt

from kivonat.desk.changes import Changes
from kivonat.desk.correcting import Clash, Correction, Deeds, correct
from kivonat.desk.history import Past, past_of
from kivonat.desk.logins import checked_name
from kivonat.desk.queue import Queue, Queued
from kivonat.editing.applying import revision_of
from kivonat.messages import EDITABLE, Merits, Outcome, Result
from kivonat.search.attention import card_mark
from kivonat.search.library import MOST_HITS
from kivonat.web.api import gives
from kivonat.web.site import OurSite, Site, SiteForADecision, as_json, require_editor

router = APIRouter(dependencies=[Depends(require_editor)])

_LONGEST_VALUE = 300
_ONE_AT_A_TIME = threading.Lock()


class Values(BaseModel):
    """Null, or an empty text, says that it is not known."""

    subject: str | None = Field(None, max_length=_LONGEST_VALUE)
    merits: Merits | None = None
    court: str | None = Field(None, max_length=_LONGEST_VALUE)
    case_number: str | None = Field(None, max_length=_LONGEST_VALUE)
    decided: str | None = Field(None, max_length=_LONGEST_VALUE, description="As in 2025-10-01.")
    outcome: Outcome | None = None

    def given(self) -> dict[Any, str | None]:
        return {name: getattr(self, name) for name in EDITABLE if name in self.model_fields_set}


class Editing(Values, extra="forbid"):
    id: str
    version: int = Field(description="The version that was read; an edit of any other is refused.")
    editor: str = Field(
        "", description="Required, unless an editor's own key is sent. That one's name counts."
    )
    sentences: list[tuple[StrictInt, StrictInt]] | None = Field(None, description="Spans of `text`.")
    revision: int | None = Field(
        None,
        description="The `edit.revision` that was read, or 0 for none. Without it, another editor's "
        "value is not replaced.",
    )
    action: Deeds = "edit"


def save(site: Site, name: str, correction: Correction, **seen: object) -> Result:
    """`seen` has the `version`, `revision` or `card` that was read. Raises Clash if that has changed."""
    with _ONE_AT_A_TIME:
        result = site.decision(name)
        now = {"version": result.version, "revision": revision_of(result), "card": card_mark(result)}
        if any(value not in (None, now[what]) for what, value in seen.items()):
            raise Clash
        has_seen = any(seen.get(what) is not None for what in ("revision", "card"))
        result = correct(Changes(site.feedback), result, replace(correction, has_seen_the_card=has_seen))
    site.on_edit()
    return result


def editor_of(request: Request, site: Site, typed: str) -> str:
    if name := site.name_of(request):
        return name
    if not typed.strip():
        raise HTTPException(422, "no_editor")
    return checked_name(typed)


@router.post("/api/edits", responses=gives(Result))
def edit(request: Request, site: SiteForADecision, given: Editing) -> Response:
    """Change a card's fields, approve it, undo its last change, or reset it. Gives the new result."""
    if given.action != "edit" and (given.given() or given.sentences is not None):
        raise HTTPException(422, "fields_with_action")
    correction = Correction(
        editor_of(request, site, given.editor), given.action, given.sentences, given.given()
    )
    try:
        return as_json(save(site, given.id, correction, version=given.version, revision=given.revision))
    except Clash as clash:
        if not clash.field:
            raise HTTPException(409, "changed") from None
        advice = "read the decision again, and send its `edit.revision` as `revision` to replace that"
        raise HTTPException(409, f"{clash.editor} has set `{clash.field}`; {advice}") from None


@router.get("/api/edits", responses=gives(list[Past]))
def history(site: OurSite, id: str) -> Response:
    """What editors have done to a card, oldest first."""
    return as_json(past_of(Changes(site.feedback).history(id), site.library.result(id)))


@router.get("/api/queue", responses=gives(list[Queued]))
def queue(
    site: OurSite, skip: int = Query(0, ge=0, le=MOST_HITS - 100), size: int = Query(20, ge=1, le=100)
) -> Response:
    """The cards that no editor has settled, worst first."""
    _, waiting = Queue(site.library, site.feedback).page(skip, size)
    return as_json([Queued(each.result.id, each.result.version, each.reasons) for each in waiting])
