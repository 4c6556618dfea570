"""The embedded index: terms in tantivy, and the results themselves in SQLite, which can erase one."""

import sqlite3
import threading
import uuid
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tantivy
from tantivy import Occur

from kivonat.errors import SetupError
from kivonat.search.backend import (
    FACET_REQUEST,
    FACETS,
    FORMAT,
    KEY_FIELDS,
    TEXT_FIELDS,
    Busy,
    Entry,
    Flat,
    Found,
    Phrase,
    Query,
    Term,
    Unavailable,
    facet_counts,
    require_format,
)

_STORE = "results.sqlite"
_TABLES = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS results (
    number INTEGER PRIMARY KEY, id TEXT UNIQUE, version INT, withdrawn INT, json BLOB);
CREATE TABLE IF NOT EXISTS identity (name TEXT);
INSERT INTO identity SELECT lower(hex(randomblob(8))) WHERE NOT EXISTS (SELECT * FROM identity);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_REPLACE = """
INSERT INTO results (id, version, withdrawn, json) VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
SET version = excluded.version, withdrawn = excluded.withdrawn, json = excluded.json
WHERE (excluded.version, excluded.withdrawn) >= (version, withdrawn) RETURNING number
"""


class EmbeddedIndex:
    def __init__(self, folder: Path, *, to_write: bool, rebuild: bool) -> None:
        if not (folder / _STORE).exists():
            if not to_write:
                raise SetupError(f"there is no index in {folder}; make one with `kivonat index`")
            if folder.is_file() or (folder.exists() and any(folder.iterdir())):
                raise SetupError(f"{folder} exists and is not an index; give --index a new folder")
        self._folder, self._local = folder, threading.local()
        self._writer: Any = None
        try:
            self._open(to_write, rebuild)
        except (OSError, ValueError, sqlite3.Error) as error:
            if "LockBusy" in str(error):
                raise Busy(f"another indexer is writing to {folder}") from None
            raise SetupError(f"cannot open the index in {folder}: {error}") from None

    def _open(self, to_write: bool, rebuild: bool) -> None:
        if to_write:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        found = self._store.execute("PRAGMA user_version").fetchone()[0]
        if to_write and not found:
            self._store.execute("PRAGMA journal_mode = WAL")
            self._store.executescript(_TABLES)
        else:
            require_format(found, self._folder)
        (self._folder / "terms").mkdir(exist_ok=True)
        self._index = tantivy.Index(_schema(), str(self._folder / "terms"))
        self._schema = self._index.schema
        if to_write:
            self._writer = self._index.writer(200_000_000, 1)
        if rebuild:
            with self._store as store:
                store.execute("DELETE FROM results")
                store.execute("UPDATE identity SET name = ?", [uuid.uuid4().hex[:16]])
            self._writer.delete_all_documents()
            self._writer.commit()

    @property
    def _store(self) -> sqlite3.Connection:
        if not hasattr(self._local, "store"):
            self._local.store = sqlite3.connect(self._folder / _STORE, timeout=30)
            self._local.store.execute("PRAGMA secure_delete = ON")
        store: sqlite3.Connection = self._local.store
        return store

    @property
    def identity(self) -> str:
        return str(self._store.execute("SELECT name FROM identity").fetchone()[0])

    def write(self, entries: Sequence[Entry]) -> None:
        # If this is cut short between the two commits, the same entries come again and mend it.
        try:
            with self._store as store:
                for entry in entries:
                    row = store.execute(
                        _REPLACE, (entry.id, *entry.rank, zlib.compress(entry.stored, 1))
                    ).fetchone()
                    if row:
                        self._writer.delete_documents_by_term("id", entry.id)
                    if row and entry.fields:
                        fields = entry.fields | {"number": row[0], "day": entry.day}
                        self._writer.add_document(tantivy.Document.from_dict(fields, self._schema))
            self._writer.commit()
            if not all(entry.fields for entry in entries):
                self._store.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # the log still has the withdrawn text
        except (sqlite3.OperationalError, ValueError) as error:
            self._writer.rollback()
            raise Unavailable(f"cannot write the index in {self._folder}: {error}") from None
        self._index.reload()

    def stored(self, ids: Sequence[str]) -> dict[str, bytes]:
        marks = ", ".join("?" * len(ids))
        rows = self._store.execute(f"SELECT id, json FROM results WHERE id IN ({marks})", ids)
        return {name: zlib.decompress(packed) for name, packed in rows}

    def search(self, query: Query, limit: int, offset: int = 0, *, by_date: bool = False) -> Found:
        searcher = self._index.searcher()
        found: Any = searcher.search(self._compile(query), limit, True, "day" if by_date else None, offset)
        numbers = searcher.fast_field_values("number", [address for _, address in found.hits])
        marks = ", ".join("?" * len(numbers))
        ids = dict(self._store.execute(f"SELECT number, id FROM results WHERE number IN ({marks})", numbers))
        scores = (0.0 if by_date else score for score, _ in found.hits)
        return Found(
            found.count, [(ids[n], score) for n, score in zip(numbers, scores, strict=True) if n in ids]
        )

    def facets(self, query: Query) -> dict[str, dict[str, int]]:
        return facet_counts(self._index.searcher().aggregate(self._compile(query), FACET_REQUEST))

    def frequencies(self, field: str, terms: Sequence[str]) -> list[int]:
        searcher = self._index.searcher()
        return [searcher.doc_freq(field, term) for term in terms]

    def close(self) -> None:
        if self._writer:
            self._writer.wait_merging_threads()
            self._writer = None
        self._store.close()

    def _compile(self, query: Query) -> tantivy.Query:
        if isinstance(query, Term):
            term = tantivy.Query.term_query(self._schema, query.field, query.text, "freq")
            return term if query.boost == 1 else tantivy.Query.boost_query(term, query.boost)
        if isinstance(query, Phrase):
            return tantivy.Query.phrase_query(self._schema, "stems", list(query.stems))
        if isinstance(query, Flat):
            return tantivy.Query.const_score_query(self._compile(query.query), query.score)
        clauses = ((Occur.Must, query.must), (Occur.Should, query.should), (Occur.MustNot, query.must_not))
        return tantivy.Query.boolean_query(
            [(how, self._compile(each)) for how, some in clauses for each in some]
        )


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for name in TEXT_FIELDS:
        builder.add_text_field(
            name, tokenizer_name="whitespace", index_option="position" if name == "stems" else "freq"
        )
    for name in KEY_FIELDS:
        builder.add_text_field(name, fast=name in FACETS, tokenizer_name="raw", index_option="basic")
    builder.add_integer_field("number", fast=True)
    builder.add_integer_field("day", fast=True)
    return builder.build()
