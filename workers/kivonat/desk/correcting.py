"""An editor corrects, approves or restores a card."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from kivonat.desk.changes import Changes, Deed
from kivonat.desk.courier import erase_if_withdrawn_meanwhile
from kivonat.editing.anchors import Span
from kivonat.editing.applying import anchored, edited, revision_of, spans_of, unedited
from kivonat.editing.sentences import trimmed
from kivonat.errors import Refused
from kivonat.messages import Edit, Editable, Result
from kivonat.messages.dates import checked_date
from kivonat.search.attention import card_mark
from kivonat.stages.setup import MOST_SENTENCES

Deeds = Literal["edit", "approve", "undo", "reset"]

_DAY = re.compile(r"(\d{4})[./\s-]+(\d\d?)[./\s-]+(\d\d?)\.?")


class Clash(Exception):
    """The editor has not seen what another has done to the card. `field` is what they would overwrite."""

    def __init__(self, editor: str | None = None, field: str | None = None) -> None:
        self.editor, self.field = editor, field


@dataclass(frozen=True)
class Correction:
    editor: str
    action: Deeds = "edit"
    sentences: Sequence[Span] | None = None
    values: Mapping[Editable, str | None] = field(default_factory=dict)
    has_seen_the_card: bool = False  # as it now is


def correct(changes: Changes, result: Result, correction: Correction) -> Result:
    """The result is as readers now see it, and so is the one that this gives."""
    erase_if_withdrawn_meanwhile(changes, result)
    history, at = changes.history(result.id), datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    if any(deed.edit and deed.revision > revision_of(result) for deed in history):
        raise Clash
    held, after = result.edit if isinstance(result.edit, Edit) else Edit(0), result
    revision = max(held.revision, *(deed.revision for deed in history), 0)
    edit = _edit_after(correction, held, history, unedited(result), at)
    if correction.action == "edit" and edit and not held.lapsed and contents_of(edit) == contents_of(held):
        return result  # the same request again
    if edit:
        if not correction.has_seen_the_card:
            _require_own_fields(correction.editor, history, held, edit)
        revision += 1
        after = edited(result, replace(edit, revision=revision))
    stored = after.edit if edit and isinstance(after.edit, Edit) else None
    marks = card_mark(after), card_mark(result)
    deed = Deed(result.id, result.version, revision, correction.action, correction.editor, at, stored, *marks)
    if not changes.add(deed, len(history)):
        raise Clash
    return after


def _edit_after(
    correction: Correction, held: Edit, history: list[Deed], plain: Result, at: str
) -> Edit | None:
    if correction.action == "approve":
        return None
    if correction.action == "reset":
        return Edit(0)
    if correction.action == "undo":
        if not (steps := steps_to_undo(history)):
            raise Refused("wrong_schema", "there is no change to undo")
        return steps[-2] if len(steps) > 1 else Edit(0)
    if correction.sentences is None and not correction.values:
        raise Refused("wrong_schema", "nothing was changed")
    spans = spans_of(held) if correction.sentences is None else _checked(correction.sentences, plain.text)
    values = {name: change.value for name, change in held.changes.items()}
    values |= {name: _tidied(name, value) for name, value in correction.values.items()}
    return anchored(Edit(0, correction.editor, at), plain, spans, values)


def steps_to_undo(history: Sequence[Deed]) -> list[Edit]:
    """The edit after each change that is not undone, oldest first."""
    steps: list[Edit] = []
    for deed in history:
        if deed.edit:
            steps = steps[:-1] if deed.action == "undo" else [*steps, deed.edit]
    return steps


def contents_of(edit: Edit) -> dict[str, object]:
    """By field, what is the editors' own."""
    sentences = {"sentences": [each.fingerprint for each in edit.sentences]} if edit.sentences else {}
    return {**sentences, **{str(name): change.value for name, change in edit.changes.items()}}


def fields_between(before: Edit, after: Edit) -> list[str]:
    old, new, absent = contents_of(before), contents_of(after), object()
    return [name for name in new | old if old.get(name, absent) != new.get(name, absent)]


def _require_own_fields(editor: str, history: Sequence[Deed], held: Edit, edit: Edit) -> None:
    authors, before = dict[str, str | None](), Edit(0)
    for deed in history:
        if deed.edit:
            authors |= dict.fromkeys(fields_between(before, deed.edit), deed.editor)
            before = deed.edit
    for name in fields_between(held, edit):
        if name in contents_of(held) and (author := authors.get(name, held.by)) != editor:
            raise Clash(author, name)


def _checked(given: Sequence[Span], text: str) -> list[Span]:
    if not 1 <= len(given) <= MOST_SENTENCES:
        raise Refused("wrong_schema", f"a card has 1 to {MOST_SENTENCES} sentences")
    for start, end in given:
        if not 0 <= start < end <= len(text) or not any(map(str.isalnum, text[start:end])):
            raise Refused("wrong_schema", f"[{start}, {end}] is in none of the decision's sentences")
    spans = sorted(trimmed(span, text) for span in given)
    if any(before[1] > after[0] for before, after in pairwise(spans)):
        raise Refused("wrong_schema", "the sentences overlap")
    return spans


def _tidied(name: Editable, value: str | None) -> str | None:
    """An empty value says that it is not known."""
    text = " ".join("".join(each if each.isprintable() else " " for each in value or "").split())
    if name != "decided" or not text:
        return text or None
    if not (day := _DAY.fullmatch(text)):
        raise Refused("wrong_schema", "write the date as 2025-10-01")
    try:
        return checked_date("{}-{:0>2}-{:0>2}".format(*day.groups()))
    except Refused:
        raise Refused("wrong_schema", "the date is no day of the calendar") from None
