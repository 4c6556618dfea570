"""The embedded index's vectors: a table in SQLite, and a copy in memory for an exact search."""

import sqlite3
import threading

import numpy as np

from kivonat.models.vectors import Floats
from kivonat.search.backend import VECTOR_SCALE, Entry

# Each change gets a higher number, so a reader fetches only what is new. A withdrawal leaves no vector.
TABLE = """CREATE TABLE IF NOT EXISTS vectors (
    change INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT UNIQUE, language TEXT, vector BLOB)"""
_SAMPLED = 100  # one in so many


def store_vector(store: sqlite3.Connection, entry: Entry) -> None:
    language = entry.fields["language"][0] if entry.vector else ""
    store.execute("REPLACE INTO vectors VALUES (NULL, ?, ?, ?)", (entry.id, language, entry.vector))


class Matrix:
    """Of one language."""

    def __init__(self, language: str, dimensions: int) -> None:
        self._language, self._lock, self._change = language, threading.Lock(), 0
        self._places: dict[str, int] = {}
        self._ids: list[str] = []
        self._rows = np.zeros((1, dimensions), np.float32)

    def nearest(self, store: sqlite3.Connection, vector: Floats, limit: int) -> list[tuple[str, float]]:
        with self._lock:
            self._catch_up(store)
            cosines = self._rows[: len(self._ids)] @ (vector / VECTOR_SCALE)
        # The best of a sample bound the best of all from below, so few are left to sort.
        sample = np.sort(cosines[::_SAMPLED])
        least = sample[-limit] if 0 < limit <= len(sample) else 0
        near = np.flatnonzero((cosines >= least) & (cosines > 0))
        best = near[np.argsort(-cosines[near], kind="stable")[:limit]]
        return [(self._ids[at], float(cosines[at])) for at in best]

    def _catch_up(self, store: sqlite3.Connection) -> None:
        changes = store.execute("SELECT * FROM vectors WHERE change > ? ORDER BY change", [self._change])
        for change, name, language, vector in changes:
            self._change = change
            if language == self._language:
                place = self._place_of(name)
                self._rows[place] = np.frombuffer(vector, np.int8)
            elif name in self._places:
                self._rows[self._places[name]] = 0

    def _place_of(self, name: str) -> int:
        if name not in self._places:
            if len(self._ids) == len(self._rows):
                self._rows = np.concatenate([self._rows, np.zeros_like(self._rows)])
            self._places[name] = len(self._ids)
            self._ids.append(name)
        return self._places[name]
