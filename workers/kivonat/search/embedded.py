"""One generation of the embedded index: terms in tantivy, and results in SQLite, which can erase one."""

import errno
import os
import sqlite3
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import tantivy
from tantivy import Occur

from kivonat.errors import SetupError
from kivonat.models.vectors import Floats
from kivonat.search import matrix
from kivonat.search.backend import (
    FACETS,
    FORMAT,
    KEY_FIELDS,
    PHRASE_FIELDS,
    TEXT_FIELDS,
    Busy,
    Damaged,
    Days,
    Entry,
    Flat,
    Found,
    NoIndex,
    OneOf,
    Phrase,
    Query,
    Rank,
    Term,
    Unavailable,
    any_of,
    facet_counts,
    facet_request,
    require_format,
)
from kivonat.search.stamps import FIRST_RELEASE, present_stamps, require_current

STORE, TERMS = "results.sqlite", "terms"
_STAMPS = "CREATE TABLE IF NOT EXISTS stamps (language TEXT PRIMARY KEY, stamp TEXT)"
_TABLES = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS results (
    number INTEGER PRIMARY KEY, id TEXT UNIQUE, version INT, withdrawn INT, json BLOB);
CREATE TABLE IF NOT EXISTS identity (name TEXT);
INSERT INTO identity SELECT lower(hex(randomblob(8))) WHERE NOT EXISTS (SELECT * FROM identity);
{_STAMPS};
{matrix.TABLE};
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_PASSING = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
_NOT_ALLOWED = (errno.EACCES, errno.EPERM, errno.EROFS)
_FEW_TERMS = 100  # so many are found more quickly one by one than as a set
_IDS_AT_ONCE = 900  # older SQLite takes 999 parameters


@contextmanager
def explaining(folder: Path) -> Iterator[None]:
    """Tells the failures that pass from those that need a person. tantivy raises ValueError for all."""
    try:
        yield
    except (OSError, ValueError, sqlite3.Error) as error:
        code, message = getattr(error, "sqlite_errorname", ""), f"cannot use the index in {folder}: {error}"
        if "LockBusy" in str(error):
            raise Busy(f"another indexer is writing to {folder}") from None
        if code.startswith(_PASSING) or _is_among(error, _NO_ROOM):
            raise Unavailable(message) from None
        if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")) or _is_among(error, _NOT_ALLOWED):
            raise SetupError(f"{message}; check that this user may write there") from None
        raise Damaged(f"{message}; if it is damaged, `kivonat index --rebuild` replaces it") from None


def _is_among(error: Exception, numbers: Sequence[int]) -> bool:
    return any(os.strerror(number) in str(error) for number in numbers)


class Generation:
    def __init__(self, folder: Path, *, to_write: bool) -> None:
        self.folder, self._local = folder, threading.local()
        self._writer: Any = None
        self._matrices: dict[str, matrix.Matrix] = {}
        self._address = f"{(folder / STORE).absolute().as_uri()}?mode={'rwc' if to_write else 'rw'}"
        with explaining(folder):
            self._open(to_write)

    def _open(self, to_write: bool) -> None:
        if to_write:
            self.folder.mkdir(mode=0o700, exist_ok=True)
        if to_write and not self.format:
            self._store.execute("PRAGMA journal_mode = WAL")
            self._store.executescript(_TABLES)
        elif not self.format:
            raise NoIndex(f"there is no index in {self.folder} yet; make one with `kivonat index`")
        else:
            require_format(self.format, self.folder)
        (self.folder / TERMS).mkdir(exist_ok=True)
        terms = str(self.folder / TERMS)
        self._index = tantivy.Index(_schema(), terms) if self.format == FORMAT else tantivy.Index.open(terms)
        self._schema = self._index.schema
        if to_write:
            self._writer = self._index.writer(200_000_000, 1)

    @property
    def _store(self) -> sqlite3.Connection:
        if not hasattr(self._local, "store"):
            self._local.store = sqlite3.connect(self._address, timeout=30, uri=True)
            self._local.store.execute("PRAGMA secure_delete = ON")
        store: sqlite3.Connection = self._local.store
        return store

    @property
    def identity(self) -> str:
        return str(self._store.execute("SELECT name FROM identity").fetchone()[0])

    @property
    def format(self) -> int:
        return int(self._store.execute("PRAGMA user_version").fetchone()[0])

    @property
    def stamps(self) -> dict[str, str]:
        if not self._store.execute("SELECT name FROM sqlite_master WHERE name = 'stamps'").fetchall():
            return FIRST_RELEASE
        return dict(self._store.execute("SELECT language, stamp FROM stamps"))

    def _stamp(self) -> None:
        require_current(self)
        if (stamps := self.stamps | present_stamps()) != self.stamps:
            with self._store:
                self._store.execute("BEGIN IMMEDIATE")
                self._store.execute(_STAMPS)
                self._store.executemany("REPLACE INTO stamps VALUES (?, ?)", stamps.items())

    def entries(self) -> Iterator[Entry]:
        for name, version, withdrawn in self._store.execute("SELECT id, version, withdrawn FROM results"):
            yield Entry(name, (version, bool(withdrawn)), self.stored([name]).get(name, b""), {})

    def write(self, entries: Sequence[Entry]) -> dict[str, str]:
        self._stamp()
        # If this is cut short between the two commits, the same entries come again and mend it.
        rejected = {}
        try:
            with self._store:
                for entry in entries:
                    if reason := self._replace(entry):
                        rejected[entry.id] = reason
            self._writer.commit()
        except (sqlite3.Error, ValueError):
            self._writer.rollback()
            raise
        if not all(entry.fields for entry in entries):
            self._store.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # the log still has the withdrawn text
        self._index.reload()
        return rejected

    def _replace(self, entry: Entry) -> str | None:
        """Gives the reason if this entry cannot be held."""
        held = self._rows("number, version, withdrawn", "id", [entry.id])
        if held and held[0][1:] > entry.rank:
            return None
        try:
            document = tantivy.Document.from_dict(entry.fields | {"day": entry.day}, self._schema)
            row = (held[0][0] if held else None, entry.id, *entry.rank, zlib.compress(entry.stored, 1))
            number = self._store.execute("REPLACE INTO results VALUES (?, ?, ?, ?, ?)", row).lastrowid
        except (ValueError, OverflowError, sqlite3.DataError) as error:
            return f"the index cannot hold it ({type(error).__name__})"
        matrix.store_vector(self._store, entry)
        self._writer.delete_documents_by_term("id", entry.id)
        if entry.fields:
            assert number is not None
            document.add_integer("number", number)
            self._writer.add_document(document)
        return None

    def _rows(self, columns: str, key: str, values: Sequence[object]) -> list[Any]:
        rows: list[Any] = []
        for at in range(0, len(values), _IDS_AT_ONCE):
            some = values[at : at + _IDS_AT_ONCE]
            marks = ", ".join("?" * len(some))
            rows += self._store.execute(f"SELECT {columns} FROM results WHERE {key} IN ({marks})", some)
        return rows

    def ranks(self, ids: Sequence[str]) -> dict[str, Rank]:
        rows = self._rows("id, version, withdrawn", "id", ids)
        return {name: (version, bool(withdrawn)) for name, version, withdrawn in rows}

    def stored(self, ids: Sequence[str]) -> dict[str, bytes]:
        found = {}
        for name, packed in self._rows("id, CAST(json AS BLOB)", "id", ids):
            with suppress(zlib.error):  # one damaged row must not fail a search
                found[name] = zlib.decompress(packed or b"")
        return found

    def search(self, query: Query, limit: int, offset: int = 0, *, by_date: bool = False) -> Found:
        require_current(self)
        searcher = self._index.searcher()
        found: Any = searcher.search(self._compile(query), limit, True, "day" if by_date else None, offset)
        numbers = searcher.fast_field_values("number", [address for _, address in found.hits])
        ids = dict(self._rows("number, id", "number", numbers))
        scores = (0.0 if by_date else score for score, _ in found.hits)
        return Found(
            found.count, [(ids[n], score) for n, score in zip(numbers, scores, strict=True) if n in ids]
        )

    def nearest(self, vector: Floats, language: str, limit: int) -> list[tuple[str, float]]:
        require_current(self)
        held = self._matrices.setdefault(language, matrix.Matrix(language, len(vector)))
        return held.nearest(self._store, vector, limit)

    def facets(self, query: Query, names: Sequence[str] = FACETS) -> dict[str, dict[str, int]]:
        return facet_counts(self._index.searcher().aggregate(self._compile(query), facet_request(names)))

    def frequencies(self, field: str, terms: Sequence[str]) -> list[int]:
        searcher = self._index.searcher()
        return [searcher.doc_freq(field, term) for term in terms]

    def close(self) -> None:
        if self._writer:
            self._writer.wait_merging_threads()
            self._writer = None
        self._store.close()

    def _compile(self, query: Query, *, is_scored: bool = True) -> tantivy.Query:
        """Where the score does not matter, a term's frequencies are not read."""
        if isinstance(query, Term):
            term = tantivy.Query.term_query(
                self._schema, query.field, query.text, "freq" if is_scored else "basic"
            )
            return term if query.boost == 1 else tantivy.Query.boost_query(term, query.boost)
        if isinstance(query, OneOf) and len(query.texts) <= _FEW_TERMS:
            either = any_of(query.field, query.texts)
            return self._compile(Flat(either, 1) if is_scored else either, is_scored=is_scored)
        if isinstance(query, OneOf):
            return tantivy.Query.term_set_query(self._schema, query.field, list(query.texts))
        if isinstance(query, Phrase):
            return tantivy.Query.phrase_query(self._schema, query.field, list(query.stems))
        if isinstance(query, Days):
            kind = tantivy.FieldType.Integer
            return tantivy.Query.range_query(self._schema, "day", kind, query.first, query.last)
        if isinstance(query, Flat):
            return tantivy.Query.const_score_query(self._compile(query.query, is_scored=False), query.score)
        clauses = ((Occur.Must, query.must), (Occur.Should, query.should), (Occur.MustNot, query.must_not))
        return tantivy.Query.boolean_query(
            [(how, self._compile(each, is_scored=is_scored)) for how, some in clauses for each in some]
        )


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for name in TEXT_FIELDS:
        builder.add_text_field(
            name, tokenizer_name="whitespace", index_option="position" if name in PHRASE_FIELDS else "freq"
        )
    for name in KEY_FIELDS:
        builder.add_text_field(name, fast=name in FACETS, tokenizer_name="raw", index_option="basic")
    builder.add_integer_field("number", fast=True)
    builder.add_integer_field("day", indexed=True, fast=True)
    return builder.build()
