"""Who may use the editors' pages: each editor's key, the shared token, and the sessions that they start."""

import hashlib
import hmac
import secrets
import sqlite3
import time
import unicodedata
from typing import NamedTuple

from kivonat.desk.feedback import Feedback
from kivonat.desk.schema import NOW
from kivonat.errors import Refused

MAX_NAME_CHARACTERS = 60
SESSION_SECONDS = 7 * 24 * 3600


class Login(NamedTuple):
    name: str | None  # whoever has the shared token has none


class Editor(NamedTuple):
    name: str
    added: str
    revoked: str | None


class Logins:
    """Nothing is remembered between calls, so a running server obeys a command's change at once."""

    def __init__(self, feedback: Feedback, token: str | None = None) -> None:
        self._feedback, self._token = feedback, token

    def add(self, name: str) -> tuple[str, str]:
        """Give the name as it is kept, and a new key. An earlier key and its sessions end."""
        name, key = checked_name(name), secrets.token_hex(20)
        with self._feedback.open() as store:
            store.execute("BEGIN IMMEDIATE")
            name = _as_kept(store, name) or name
            store.execute(
                f"INSERT INTO editors (name, key_hash, added) VALUES (?, ?, {NOW})"
                " ON CONFLICT (name) DO UPDATE SET key_hash = excluded.key_hash, revoked = NULL",
                [name, _hash(key)],
            )
            store.execute("DELETE FROM sessions WHERE editor = ?", [name])
        return name, key

    def revoke(self, name: str) -> str:
        """End the key and its sessions. The name stays, since the editor's work is kept under it."""
        with self._feedback.open() as store:
            kept = _as_kept(store, checked_name(name))
            if kept is None:
                raise Refused("wrong_schema", f"no editor is named {name}")
            store.execute(
                f"UPDATE editors SET key_hash = NULL, revoked = coalesce(revoked, {NOW}) WHERE name = ?",
                [kept],
            )
            store.execute("DELETE FROM sessions WHERE editor = ?", [kept])
        return kept

    def editors(self) -> list[Editor]:
        """All who were ever added, oldest first."""
        with self._feedback.open() as store:
            rows = store.execute("SELECT name, added, revoked FROM editors ORDER BY rowid")
            return [Editor(*row) for row in rows]

    def of_key(self, key: str) -> Login | None:
        """The key is an editor's own, or the shared token."""
        if self._token and hmac.compare_digest(key.encode(), self._token.encode()):
            return Login(None)
        with self._feedback.open() as store:
            row = store.execute("SELECT name FROM editors WHERE key_hash = ?", [_hash(key)]).fetchone()
        return Login(*row) if row else None

    def start_session(self, key: str) -> str | None:
        """Give what the browser keeps in place of the key, or None if the key is wrong."""
        if not (login := self.of_key(key)):
            return None
        session, now = secrets.token_hex(32), time.time()
        with self._feedback.open() as store:
            store.execute("DELETE FROM sessions WHERE started <= ?", [now - SESSION_SECONDS])
            if login.name is None:
                store.execute("INSERT INTO sessions VALUES (?, NULL, ?)", [self._shared_hash(session), now])
            else:
                # The key is looked up again, in case it was revoked a moment ago.
                store.execute(
                    "INSERT INTO sessions SELECT ?, name, ? FROM editors WHERE key_hash = ?",
                    [_hash(session), now, _hash(key)],
                )
        return session

    def of_session(self, session: str) -> Login | None:
        with self._feedback.open() as store:
            row = store.execute(
                "SELECT editor FROM sessions WHERE key_hash IN (?, ?) AND started > ?",
                [_hash(session), self._shared_hash(session), time.time() - SESSION_SECONDS],
            ).fetchone()
        return Login(*row) if row else None

    def end_session(self, session: str) -> None:
        with self._feedback.open() as store:
            store.execute(
                "DELETE FROM sessions WHERE key_hash IN (?, ?)", [_hash(session), self._shared_hash(session)]
            )

    def _shared_hash(self, session: str) -> bytes:
        """The token goes into it, so under another token the session is not found."""
        return hmac.digest(session.encode(), (self._token or "").encode(), "sha256")


def _hash(key: str) -> bytes:
    """Keys are long and random, so a slow hash would add nothing. A copied key often has a space with it."""
    return hashlib.sha256(key.strip().encode()).digest()


def checked_name(name: str) -> str:
    spaced = "".join(" " if unicodedata.category(each) == "Zs" else each for each in name)
    if not spaced.isprintable():
        raise Refused("wrong_schema", "a name may have no control or invisible characters")
    name = unicodedata.normalize("NFC", " ".join(spaced.split()))
    if not any(map(str.isalnum, name)):
        raise Refused("wrong_schema", "a name needs a letter or a digit")
    if len(name) > MAX_NAME_CHARACTERS:
        raise Refused("too_large", f"a name may have at most {MAX_NAME_CHARACTERS} characters")
    return name


def _as_kept(store: sqlite3.Connection, name: str) -> str | None:
    """SQLite ignores the case of unaccented letters only."""
    names = (row["name"] for row in store.execute("SELECT name FROM editors").fetchall())
    return next((each for each in names if each.casefold() == name.casefold()), None)
