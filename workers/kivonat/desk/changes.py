"""What editors have done to each card, with who and when. Rows are only added, until a withdrawal."""

from collections.abc import Sequence
from sqlite3 import Row
from typing import Literal

import msgspec
import orjson
from msgspec import Struct

from kivonat.desk.feedback import Feedback
from kivonat.desk.schema import NOW
from kivonat.messages import Edit

Action = Literal["edit", "approve", "undo", "reset", "withdrawal"]

_COUNT = "SELECT count(*) FROM changes WHERE decision = ?"
_LAST_ROWS = (
    "SELECT * FROM changes WHERE rowid IN (SELECT max(rowid) FROM changes WHERE {} GROUP BY decision)"
)


class Deed(Struct, frozen=True):
    decision: str
    version: int
    revision: int
    action: Action
    editor: str | None
    at: str
    edit: Edit | None  # the whole edit after it; None for an approval, and once the decision is withdrawn
    card: str | None  # the marks of the card after it and before it
    card_before: str | None


class Changes:
    def __init__(self, feedback: Feedback) -> None:
        self._feedback = feedback

    def add(self, deed: Deed, earlier_deeds: int) -> bool:
        """False if another editor's deed has come between."""
        row = msgspec.structs.asdict(deed) | {"edit": deed.edit and msgspec.json.encode(deed.edit)}
        marks = ", ".join("?" * len(row))
        with self._feedback.open() as store:
            store.execute("BEGIN IMMEDIATE")
            if store.execute(_COUNT, [deed.decision]).fetchone()[0] != earlier_deeds:
                return False
            store.execute(f"INSERT INTO changes ({', '.join(row)}) VALUES ({marks})", [*row.values()])
        return True

    def erase(self, name: str, revision: int) -> None:
        """After a withdrawal, what editors wrote up to this revision goes. Who and when stay."""
        with self._feedback.open() as store:
            erasing = "UPDATE changes SET edit = NULL WHERE decision = ? AND revision <= ? AND edit NOT NULL"
            if store.execute(erasing, [name, revision]).rowcount:
                store.execute(
                    "INSERT INTO changes (decision, version, revision, action, at)"
                    f" SELECT decision, max(version), max(revision), 'withdrawal', {NOW}"
                    " FROM changes WHERE decision = ?",
                    [name],
                )

    def history(self, name: str) -> list[Deed]:
        return self._deeds("SELECT * FROM changes WHERE decision = ? ORDER BY rowid", name)

    def latest_edits(self, ids: Sequence[str] | None = None) -> dict[str, Edit]:
        """Of these ids, or of all."""
        chosen = "" if ids is None else " AND decision IN (SELECT value FROM json_each(?))"
        values = [] if ids is None else [orjson.dumps(list(ids)).decode()]
        deeds = self._deeds(_LAST_ROWS.format(f"edit NOT NULL{chosen}"), *values)
        return {deed.decision: deed.edit for deed in deeds if deed.edit}

    def revisions(self) -> dict[str, tuple[int, int]]:
        """By id: its latest edit's revision, and the version that it was made on."""
        query = "SELECT decision, max(revision), version FROM changes WHERE edit NOT NULL GROUP BY decision"
        with self._feedback.open() as store:
            return {name: (revision, version) for name, revision, version in store.execute(query)}

    def settled_cards(self) -> tuple[set[str], set[str]]:
        """The marks of those that an editor approved or corrected last: after that, and before each change
        to the same version."""
        query = (
            f"SELECT last.card, earlier.card_before FROM ({_LAST_ROWS.format('true')}) AS last"
            " JOIN changes AS earlier USING (decision, version)"
            " WHERE last.action IN ('edit', 'approve') AND earlier.card_before NOT NULL"
        )
        with self._feedback.open() as store:
            rows = store.execute(query).fetchall()
        return {after for after, _ in rows}, {before for _, before in rows}

    def recent(self, count: int, editor: str | None = None) -> list[Deed]:
        """Of this editor, or of any."""
        query = "SELECT * FROM changes WHERE editor = coalesce(?, editor) ORDER BY rowid DESC LIMIT ?"
        return self._deeds(query, editor, count)

    def _deeds(self, query: str, *values: object) -> list[Deed]:
        with self._feedback.open() as store:
            return list(map(_deed_of, store.execute(query, values)))


def _deed_of(row: Row) -> Deed:
    return msgspec.convert(dict(row) | {"edit": row["edit"] and orjson.loads(row["edit"])}, Deed)
