"""The sentences that editors chose, as rows for `train` and `evaluate`."""

from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from kivonat.desk.changes import Changes
from kivonat.desk.edited_library import EditedLibrary
from kivonat.desk.feedback import Feedback
from kivonat.desk.review import segments_of
from kivonat.messages import Edit, Result
from kivonat.models.part import fingerprint
from kivonat.search.backend import Backend, Say


def training_rows(
    feedback: Feedback, index: Backend, say: Say, *, with_picks: bool
) -> Iterator[dict[str, Any]]:
    """A row for each decision, with a reference for its edited card and for each editor's pick.

    The card is as readers now see it, so nothing that was undone, withdrawn or corrected away is taught."""
    changes = Changes(feedback)
    library = EditedLibrary(index, changes)
    picks: dict[str, list[Any]] = {name: [] for name in changes.revisions()}
    for row in feedback.rows("picks") if with_picks else []:
        picks.setdefault(row["decision"], []).append(orjson.loads(row["sentences"]))
    for name, chosen in picks.items():
        result = library.result(name)
        found = [_of_edit(result), *(_of_pick(result, each) for each in chosen)] if result else []
        if result and (references := list(dict.fromkeys(filter(None, found)))):
            yield {"id": name, "language": result.language, "text": result.text, "references": references}
        elif chosen:
            say(f"{name}: left out, since the index no longer has the picked sentences")


def _of_edit(result: Result) -> str | None:
    is_chosen = isinstance(result.edit, Edit) and result.edit.sentences
    return _reference(each.text for each in result.sentences) if is_chosen else None


def _of_pick(result: Result, picked: list[tuple[int, int, int]]) -> str | None:
    texts = {fingerprint(text := result.text[start:end]): text for start, end, _ in picked}
    if any(mark not in texts for _, _, mark in picked):
        texts = {fingerprint(part.text): part.text for part in segments_of(result)}
    if any(mark not in texts for _, _, mark in picked):
        return None
    return _reference(texts[mark] for _, _, mark in picked)


def _reference(sentences: Iterable[str]) -> str:
    return "\n".join(" ".join(each.split()) for each in sentences)
