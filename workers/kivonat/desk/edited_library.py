"""The index as the pages read it: with each edit, from the moment that it is saved."""

from collections.abc import Sequence

import msgspec

from kivonat.desk.changes import Changes
from kivonat.editing.applying import edited, revision_of
from kivonat.messages import Result
from kivonat.search.backend import Backend
from kivonat.search.library import Library
from kivonat.search.records import read_result


class EditedLibrary(Library):
    def __init__(self, index: Backend, changes: Changes) -> None:
        super().__init__(index)
        self._changes = changes

    def stored(self, ids: Sequence[str]) -> dict[str, bytes]:
        stored = super().stored(ids)
        for name, edit in self._changes.latest_edits(list(stored)).items() if stored else ():
            result = read_result(stored[name])
            if isinstance(result, Result) and revision_of(result) < edit.revision:
                stored[name] = msgspec.json.encode(edited(result, edit))
        return stored
