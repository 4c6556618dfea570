"""What has been collected so far. A change lasts only from the next `commit`."""

import sqlite3
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from kivonat.documents.collection.protocol import CollectionRow
from kivonat.documents.collection.walk import Progress
from kivonat.errors import SetupError

FORMAT = 1

_APPLICATION_ID = int.from_bytes(b"kivc")
_TABLES = f"""
    BEGIN;
    CREATE TABLE walk (destination TEXT NOT NULL, progress TEXT);
    CREATE TABLE rows (id TEXT PRIMARY KEY, indexed REAL, digest TEXT, version INT, stands INT);
    CREATE TABLE postponed (id TEXT PRIMARY KEY, row TEXT NOT NULL, tries INT NOT NULL);
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""


class Kept(NamedTuple):
    """What the destination has of an id."""

    version: int = 0
    stands: bool = False


class State:
    def __init__(self, path: Path, destination: str) -> None:
        """The file stays locked until `close`, or until the process ends in any way."""
        self.path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._db = sqlite3.connect(path, timeout=0)
            try:
                self._open(path, destination)
            except BaseException:
                self._db.close()
                raise
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise SetupError(f"another collector is using {path}") from None
            raise SetupError(f"cannot use {path} as the collector's state: {error}") from None

    def _open(self, path: Path, destination: str) -> None:
        self._db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        if not self._value("SELECT count(*) FROM sqlite_master"):
            self._db.executescript(_TABLES)
        if self._value("PRAGMA application_id") != _APPLICATION_ID:
            raise SetupError(f"{path} is not a collector's state; name another file")
        if (found := self._value("PRAGMA user_version")) != FORMAT:
            raise SetupError(f"{path} has format {found}, and this release reads {FORMAT}; upgrade Kivonat")
        # A power cut may undo the last commits, which only repeats some work.
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
        if (other := self._value("SELECT destination FROM walk")) is None:
            self._db.execute("INSERT INTO walk VALUES (?, NULL)", [destination])
            self._db.commit()
        elif other != destination:
            raise SetupError(f"{path} tells what went to {other}, not to {destination}; name another file")

    def close(self) -> None:
        self._db.close()

    def commit(self, progress: Progress | None) -> None:
        self._db.execute("UPDATE walk SET progress = ?", [progress and msgspec.json.encode(progress)])
        self._db.commit()

    def forget(self) -> None:
        self._db.execute("DELETE FROM rows")
        self._db.execute("DELETE FROM postponed")
        self.commit(None)

    def progress(self) -> Progress | None:
        stored = self._value("SELECT progress FROM walk")
        return msgspec.json.decode(stored, type=Progress) if stored else None

    def is_new(self, row: CollectionRow) -> bool:
        """Or a correction. An older copy of a row is neither."""
        known = self._db.execute("SELECT coalesce(indexed, 0), digest FROM rows WHERE id = ?", [row.id])
        return all(
            (row.indexed or 0) > indexed or ((row.indexed or 0) == indexed and row.digest != digest)
            for indexed, digest in known
        )

    def kept(self, row: CollectionRow) -> Kept:
        return Kept(
            *self._db.execute("SELECT version, stands FROM rows WHERE id = ?", [row.id]).fetchone() or ()
        )

    def settle(self, row: CollectionRow, kept: Kept) -> None:
        self._note(row, kept)
        self._db.execute("DELETE FROM postponed WHERE id = ?", [row.id])

    def postpone(self, row: CollectionRow, tries: int) -> None:
        self._note(row, self.kept(row))
        values = [row.id, msgspec.json.encode(row.values), tries]
        self._db.execute("REPLACE INTO postponed VALUES (?, ?, ?)", values)

    def postponed(self) -> list[tuple[CollectionRow, int]]:
        """With how often each has failed, the least often first."""
        found = self._db.execute("SELECT row, tries FROM postponed ORDER BY tries, id")
        return [(CollectionRow(msgspec.json.decode(values)), tries) for values, tries in found]

    def count_postponed(self) -> int:
        return int(self._value("SELECT count(*) FROM postponed"))

    def _note(self, row: CollectionRow, kept: Kept) -> None:
        self._db.execute("REPLACE INTO rows VALUES (?, ?, ?, ?, ?)", [row.id, row.indexed, row.digest, *kept])

    def _value(self, query: str) -> Any:
        return (self._db.execute(query).fetchone() or [None])[0]
