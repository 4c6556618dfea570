"""What readers and editors say. It lives apart from the index, and holds no decision's sentences."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from kivonat.desk.schema import FORMAT, migrate
from kivonat.errors import SetupError

_RATINGS = "SELECT method || ' ' || model, rating, count(*) FROM ratings GROUP BY 1, 2"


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

    def add(self, table: str, *rows: dict[str, Any]) -> None:
        """Store all the rows or none. A form that is sent twice counts once."""
        with self.open() as store:
            for row in rows:
                marks = ", ".join("?" * len(row))
                store.execute(
                    f"INSERT OR IGNORE INTO {table} ({', '.join(row)}) VALUES ({marks})", [*row.values()]
                )

    def rows(self, table: str) -> list[dict[str, Any]]:
        with self.open() as store:
            return list(map(dict, store.execute(f"SELECT * FROM {table} ORDER BY rowid")))

    def sheet(self, table: str, name: str) -> dict[str, Any] | None:
        with self.open() as store:
            return next(map(dict, store.execute(f"SELECT * FROM {table} WHERE sheet = ?", [name])), None)

    def report(self) -> dict[str, Any]:
        with self.open() as store:
            answers = dict(map(tuple, store.execute("SELECT grade, count(*) FROM answers GROUP BY 1")))
            cloze = store.execute(
                "SELECT count(*) AS sheets, 1.0 * sum(correct) / sum(items) AS correct,"
                " avg(seconds) AS seconds, avg(ease) AS ease FROM cloze"
            ).fetchone()
            good = answers.get("right", 0) + answers.get("near", 0)
            return {
                "reviews": _grades(
                    store.execute("SELECT method, grade, count(*) FROM reviews GROUP BY 1, 2")
                ),
                "ratings": _grades(store.execute(_RATINGS)),
                "answers": {
                    "counts": answers,
                    "right_or_near": good / sum(answers.values()) if answers else None,
                },
                "cloze": dict(cloze),
            }


def _grades(rows: Iterator[Sequence[Any]]) -> dict[str, dict[str, Any]]:
    """By method: how often each grade from 1 to 5 was given, and their mean."""
    counts: dict[str, list[int]] = {}
    for method, grade, count in rows:
        counts.setdefault(method, [0] * 5)[grade - 1] = count
    return {
        method: {
            "counts": each,
            "mean": round(sum(n * count for n, count in enumerate(each, 1)) / sum(each), 2),
        }
        for method, each in counts.items()
    }
