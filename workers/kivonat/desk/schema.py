"""The feedback's tables. A new store goes through the same steps as an old one, so the two end up alike."""

import sqlite3

NOW = "strftime('%Y-%m-%dT%H:%M:%SZ')"
_WHEN = f"at TEXT DEFAULT ({NOW})"
_FORMAT_1 = f"""
CREATE TABLE secret (value BLOB);
INSERT INTO secret VALUES (randomblob(32));
CREATE TABLE ratings (decision TEXT, version INT, method TEXT, model TEXT, rating INT, comment TEXT, {_WHEN});
CREATE TABLE reviews (
    sheet TEXT, decision TEXT, version INT, method TEXT, model TEXT, grade INT, {_WHEN},
    UNIQUE (sheet, method));
CREATE TABLE picks (decision TEXT, version INT, sentences TEXT, {_WHEN});
CREATE TABLE answers (question TEXT, decision TEXT, version INT, grade TEXT, {_WHEN});
CREATE TABLE cloze_sheets (
    sheet TEXT UNIQUE, decision TEXT, version INT, options TEXT, answers TEXT, started REAL);
CREATE TABLE cloze (
    sheet TEXT UNIQUE, decision TEXT, version INT, items INT, correct INT, answers TEXT,
    seconds REAL, ease INT, {_WHEN})
"""
# A row replaces the one that has its unique columns. Rows of format 1 have NULL there, so they all stay.
# An `entry` stands for one reader and one thing graded, and cannot be linked to the reader's other entries.
_FORMAT_2 = f"""
ALTER TABLE reviews RENAME TO old_reviews;
CREATE TABLE reviews (
    sheet TEXT, decision TEXT, version INT, method TEXT, model TEXT, grade INT, {_WHEN}, editor TEXT,
    UNIQUE (editor, decision, version, method, model));
INSERT INTO reviews SELECT *, NULL FROM old_reviews ORDER BY rowid;
DROP TABLE old_reviews;
ALTER TABLE picks ADD editor TEXT;
CREATE UNIQUE INDEX picks_by_editor ON picks (editor, decision);
ALTER TABLE ratings ADD entry TEXT;
CREATE UNIQUE INDEX ratings_by_entry ON ratings (entry);
ALTER TABLE answers ADD after TEXT;
ALTER TABLE answers ADD entry TEXT;
CREATE UNIQUE INDEX answers_by_entry ON answers (entry);
ALTER TABLE cloze_sheets ADD gaps TEXT;
ALTER TABLE cloze_sheets ADD fingerprint INT;
CREATE TABLE editors (name TEXT PRIMARY KEY COLLATE NOCASE, key_hash BLOB UNIQUE, added TEXT, revoked TEXT);
CREATE TABLE sessions (key_hash BLOB PRIMARY KEY, editor TEXT, started REAL);
CREATE TABLE changes (
    decision TEXT, version INT, revision INT, action TEXT, editor TEXT, at TEXT,
    edit BLOB, card TEXT, card_before TEXT);
CREATE INDEX changes_by_decision ON changes (decision)
"""
_STEPS = [_FORMAT_1, _FORMAT_2]
FORMAT = len(_STEPS)


def migrate(store: sqlite3.Connection) -> int:
    """Take the missing steps in one transaction, which the caller commits. Gives the store's format."""
    if _format_of(store) == FORMAT:
        return FORMAT
    store.execute("BEGIN IMMEDIATE")
    found = _format_of(store)  # another command may have had the lock first
    is_foreign = not found and store.execute("SELECT * FROM sqlite_master").fetchone()
    if is_foreign or not 0 <= found < FORMAT:
        return found
    # `executescript` would commit first, and so give up the lock.
    for statement in ";".join(_STEPS[found:]).split(";"):
        store.execute(statement)
    store.execute(f"PRAGMA user_version = {FORMAT}")
    return FORMAT


def _format_of(store: sqlite3.Connection) -> int:
    return int(store.execute("PRAGMA user_version").fetchone()[0])
