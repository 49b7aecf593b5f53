"""Reshaping the database."""

import sqlite3

from voicedealer.records.format1.parts import Converted, convert

_TITLES = {"bhasadd": "BHASADD", "balderdash": "Beyond Balderdash"}

_BEFORE = (
    "ALTER TABLE games RENAME TO old_games",
    "CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT NOT NULL, "
    "title TEXT NOT NULL, started TEXT NOT NULL, status TEXT NOT NULL, scores TEXT NOT NULL, "
    "revealed INTEGER NOT NULL, saved INTEGER NOT NULL)",
    "CREATE TABLE parts (game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, "
    "kind TEXT NOT NULL, number INTEGER NOT NULL, data TEXT NOT NULL, "
    "PRIMARY KEY (game, kind, number)) WITHOUT ROWID",
    # So that a deleted game's id is never used again.
    "UPDATE sqlite_sequence SET name = 'games' WHERE name = 'old_games'",
)
_AFTER = (
    "DROP TABLE events",
    "DROP TABLE notes",
    "DROP TABLE old_games",
    "PRAGMA user_version = 2",
)


def migrate(db: sqlite3.Connection) -> None:
    """The caller turns foreign keys off, begins the transaction, and commits it."""
    for statement in _BEFORE:
        db.execute(statement)
    (last,) = db.execute("SELECT max(id) FROM old_games").fetchone()
    games = db.execute("SELECT id, game, started, status, opening FROM old_games ORDER BY id")
    for id, name, started, status, opening in games:
        log = db.execute("SELECT kind, data FROM events WHERE game = ? ORDER BY number", (id,))
        events = log.fetchall()
        notes = db.execute("SELECT name, data FROM notes WHERE game = ?", (id,)).fetchall()
        try:
            game = convert(name, status, opening, events, notes, last=id == last)
        except Exception:  # a damaged log can fail anywhere in the rules
            game = Converted("damaged", "[]", 0, [])
        title = _TITLES.get(name, name)
        db.execute(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (id, name, title, started, game.status, game.scores, game.revealed, id),
        )
        db.executemany("INSERT INTO parts VALUES (?, ?, ?, ?)", [(id, *p) for p in game.parts])
    for statement in _AFTER:
        db.execute(statement)
