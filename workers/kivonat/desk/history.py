"""A card's history, as editors are shown it."""

from collections.abc import Sequence

from msgspec import Struct

from kivonat.desk.changes import Action, Deed
from kivonat.desk.correcting import fields_between
from kivonat.editing.anchors import Span
from kivonat.editing.applying import spans_of, still_holds, unedited
from kivonat.messages import Edit, Result

Value = str | list[Span] | None


class Past(Struct):
    action: Action
    editor: str | None
    at: str
    version: int
    revision: int
    fields: list[str]  # those that it changed
    values: dict[str, Value]  # what it set them to; one that went back to the machine's value has none


def past_of(history: Sequence[Deed], result: Result | None) -> list[Past]:
    past, before = [], Edit(0)
    for deed in history:
        fields = fields_between(before, deed.edit) if deed.edit else []
        values = _values_of(deed.edit, result) if deed.edit and result else {}
        shown = {name: values[name] for name in fields if name in values}
        past.append(Past(deed.action, deed.editor, deed.at, deed.version, deed.revision, fields, shown))
        before = deed.edit or before
    return past


def _values_of(edit: Edit, result: Result) -> dict[str, Value]:
    """Without a subject that has words which a correction took out of the decision."""
    values: dict[str, Value] = {
        name: change.value
        for name, change in edit.changes.items()
        if name != "subject" or still_holds(name, change, unedited(result))
    }
    return values | ({"sentences": spans_of(edit)} if edit.sentences else {})
