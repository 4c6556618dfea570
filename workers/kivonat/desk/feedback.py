"""What readers and editors say. It lives apart from the index, and holds no decision's sentences."""

import hmac
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from kivonat.desk.schema import FORMAT, migrate
from kivonat.errors import SetupError


class Feedback:
    def __init__(self, path: Path, *, create: bool = True) -> None:
        self._path = path
        if not create and not path.exists():
            raise SetupError(f"there is no feedback at {path}")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)
        except OSError as error:
            raise SetupError(f"cannot keep feedback in {path}: {error.strerror}") from None
        with self.open() as store:
            if (found := migrate(store)) != FORMAT:
                raise SetupError(
                    f"the feedback in {path} has format {found}; this release reads format {FORMAT}"
                )
            self.secret: bytes = store.execute("SELECT value FROM secret").fetchone()[0]

    @contextmanager
    def open(self) -> Iterator[sqlite3.Connection]:
        """A connection that commits at the end, or rolls back after an error."""
        try:
            with closing(sqlite3.connect(self._path, timeout=30)) as store, store:
                store.row_factory = sqlite3.Row
                store.execute("PRAGMA secure_delete = ON")  # what is deleted leaves the file too
                yield store
        except sqlite3.Error as error:
            raise SetupError(f"cannot use the feedback in {self._path}: {error}") from None

    def mark(self, *parts: object) -> str:
        """Stands for the parts without telling them. Nobody without the store can work it out."""
        return hmac.new(self.secret, repr(parts).encode(), "sha256").hexdigest()

    def add(self, table: str, *rows: dict[str, Any]) -> None:
        """Store all the rows or none. Where one has the unique columns of an earlier row, that one stands."""
        self._insert("IGNORE", table, rows)

    def put(self, table: str, *rows: dict[str, Any]) -> None:
        """As `add`, but the later row replaces the earlier."""
        self._insert("REPLACE", table, rows)

    def _insert(self, on_conflict: str, table: str, rows: Iterable[dict[str, Any]]) -> None:
        with self.open() as store:
            for row in rows:
                columns, marks = ", ".join(row), ", ".join("?" * len(row))
                store.execute(
                    f"INSERT OR {on_conflict} INTO {table} ({columns}) VALUES ({marks})", [*row.values()]
                )

    def rows(self, table: str, **having: object) -> list[dict[str, Any]]:
        """Oldest first. `having` gives the values of columns."""
        condition = " AND ".join(f"{column} = ?" for column in having) or "TRUE"
        with self.open() as store:
            found = store.execute(
                f"SELECT * FROM {table} WHERE {condition} ORDER BY rowid", [*having.values()]
            )
            return list(map(dict, found))

    def row(self, table: str, **having: object) -> dict[str, Any] | None:
        return next(iter(self.rows(table, **having)), None)
