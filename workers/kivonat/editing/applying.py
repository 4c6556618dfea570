"""Applying an edit to a result, also to a later version of its decision."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any
from zlib import crc32

from msgspec import UNSET
from msgspec.structs import asdict, replace

from kivonat.editing.anchors import Span, anchor_of, found_again
from kivonat.editing.sentences import source_of, with_sentences
from kivonat.editing.treatments import citations_after
from kivonat.messages import Brief, Card, Change, Edit, Editable, Edited, Result, Withdrawn
from kivonat.messages.internal import Source
from kivonat.models.part import fingerprint

_OF_THE_BRIEF = ("subject", "merits")
_NO_BRIEF = Brief(None, [], None, None, None, [])
_WORD = re.compile(r"\w{3,}")
_ENDING_LETTERS, _FEWEST_LETTERS = 3, 4


def revision_of(result: Result | Withdrawn) -> int:
    return result.edit.revision if isinstance(result.edit, Edit) else 0


def unedited(result: Result) -> Result:
    card = asdict(result.unedited) if isinstance(result.unedited, Card) else {}
    return replace(result, **card, edited=UNSET, edit=UNSET, unedited=UNSET)


def value_of(result: Result, name: Editable) -> str | None:
    value: str | None = getattr((result.brief or _NO_BRIEF) if name in _OF_THE_BRIEF else result, name)
    return value


def applied(edit: Edit, result: Result | Withdrawn) -> Result | Withdrawn:
    return replace(result, edit=edit.removed()) if isinstance(result, Withdrawn) else edited(result, edit)


def edited(result: Result, edit: Edit) -> Result:
    """With this edit in place of any other. The result's `edit` has what is left of it for this text."""
    plain = unedited(result)
    if edit.text_fingerprint != text_fingerprint(plain) and (edit.sentences or edit.changes):
        edit = _carried_over(edit, plain)
    if not edit.sentences and not edit.changes:
        return replace(plain, edit=edit)
    changed = _with_values(plain, {name: change.value for name, change in edit.changes.items()})
    if edit.sentences:
        changed = with_sentences(changed, source_of(plain), spans_of(edit))
    return replace(
        changed,
        edited=Edited(
            edit.by, edit.at, [*(["sentences"] if edit.sentences else []), *edit.changes], bool(edit.lapsed)
        ),
        edit=edit,
        unedited=Card(**{name: getattr(plain, name) for name in Card.__struct_fields__}),
    )


def spans_of(edit: Edit) -> list[Span]:
    return [(each.start, each.end) for each in edit.sentences]


def anchored(edit: Edit, plain: Result, spans: Sequence[Span], values: Mapping[Editable, str | None]) -> Edit:
    """The edit with these contents, tied to this unedited result."""
    segments = source_of(plain).segments if spans else []
    return replace(
        edit,
        text_fingerprint=text_fingerprint(plain),
        sentences=[anchor_of(span, plain.text, segments) for span in spans],
        changes={name: Change(value, _basis_of(name, value, plain)) for name, value in values.items()},
    )


def still_holds(name: Editable, change: Change, plain: Result) -> bool:
    return change.basis == _basis_of(name, change.value, plain)


def _carried_over(edit: Edit, plain: Result) -> Edit:
    """To a corrected text. What rested on words that have changed is dropped, and named in `lapsed`."""
    spans = _spans_in(source_of(plain), edit) if edit.sentences else []
    values = {name: each.value for name, each in edit.changes.items() if still_holds(name, each, plain)}
    lapsed = ["sentences"] if edit.sentences and not spans else []
    lapsed += [name for name in edit.changes if name not in values]
    return anchored(replace(edit, lapsed=[*edit.lapsed, *lapsed]), plain, spans, values)


def _spans_in(source: Source, edit: Edit) -> list[Span]:
    """All or none: three sentences of four may say what the editor never meant."""
    found = (found_again(anchor, source.text, source.segments) for anchor in edit.sentences)
    spans = sorted(filter(None, found))
    are_apart = all(before[1] <= after[0] for before, after in pairwise(spans))
    return spans if are_apart and len(spans) == len(edit.sentences) else []


def _basis_of(name: Editable, value: str | None, plain: Result) -> int:
    """A subject rests on its words that the text has, so a name that a correction removes goes from both.
    Any other value rests on the one that it replaced."""
    if name != "subject":
        return fingerprint(value_of(plain, name) or "")
    text, words = plain.text.casefold(), _WORD.findall(value or "")
    stems = [word[: max(_FEWEST_LETTERS, len(word) - _ENDING_LETTERS)] for word in words]
    held = [stem.casefold() for stem in stems if stem.casefold() in text]
    # A name's letters may well stay inside a common word, but not with its capital.
    names = [stem for stem in stems if stem[0].isupper() and stem in plain.text]
    return fingerprint(" ".join(held + names))


def _with_values(plain: Result, values: Mapping[Editable, Any]) -> Result:
    of_the_brief: dict[str, Any] = {name: values[name] for name in values if name in _OF_THE_BRIEF}
    own: dict[str, Any] = {name: values[name] for name in values if name not in _OF_THE_BRIEF}
    if "outcome" in own:
        own["citations"] = citations_after(plain, own["outcome"])
    return replace(
        plain,
        **own,
        inferred=[name for name in plain.inferred if name not in values],
        # The confidence was in the machine's card.
        brief=replace(plain.brief or _NO_BRIEF, **of_the_brief, confidence=None),
    )


def text_fingerprint(result: Result) -> int:
    """Spaces count too, since they move offsets."""
    return crc32(result.text.encode(errors="replace"))
