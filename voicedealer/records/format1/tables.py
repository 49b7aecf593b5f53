"""Filling a format-2 database from a format-1 one."""

import sqlite3
from contextlib import suppress
from zlib import crc32

from voicedealer.records.format1.parts import Converted, convert

_TITLES = {"bhasadd": "BHASADD", "balderdash": "Beyond Balderdash"}

_SCHEMA = """
CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT NOT NULL, title TEXT NOT NULL,
    started TEXT NOT NULL, status TEXT NOT NULL, scores TEXT NOT NULL, revealed INTEGER NOT NULL,
    saved INTEGER NOT NULL);
CREATE TABLE parts (game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, kind TEXT NOT NULL,
    number INTEGER NOT NULL, data TEXT NOT NULL, crc INTEGER NOT NULL,
    PRIMARY KEY (game, kind, number)) WITHOUT ROWID;
CREATE TABLE dealt (card TEXT PRIMARY KEY, times INTEGER NOT NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, data TEXT NOT NULL);
PRAGMA user_version = 2;
"""


def migrate(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """`old` is only read, and `new` starts empty. A damaged page costs only what is on it."""
    new.executescript(_SCHEMA)
    # The sequence, so that a deleted game's id is never used again.
    for table in ("dealt", "settings", "sqlite_sequence"):
        with suppress(sqlite3.DatabaseError):
            rows = old.execute(f"SELECT * FROM {table}")
            new.executemany(f"INSERT OR IGNORE INTO {table} VALUES (?, ?)", rows)
    games = old.execute("SELECT id, game, started, status FROM games ORDER BY id").fetchall()
    for id, name, started, status in games:
        try:
            game = _convert(old, id, name, status, last=id == games[-1][0])
        except Exception:  # a damaged log can fail anywhere in the rules
            game = Converted("damaged", "[]", 0, [])
        about = (str(name), _TITLES.get(name, str(name)), str(started), str(game.status))
        row = (id, *about, game.scores, game.revealed, id)
        new.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        parts = [(id, *part, crc32(part[2].encode())) for part in game.parts]
        new.executemany("INSERT OR IGNORE INTO parts VALUES (?, ?, ?, ?, ?)", parts)
    new.commit()


def _convert(old: sqlite3.Connection, id: int, name: str, status: str, *, last: bool) -> Converted:
    (opening,) = old.execute("SELECT opening FROM games WHERE id = ?", (id,)).fetchone()
    events = old.execute("SELECT kind, data FROM events WHERE game = ? ORDER BY number", (id,))
    notes = old.execute("SELECT name, data FROM notes WHERE game = ?", (id,))
    return convert(name, status, opening, events.fetchall(), notes.fetchall(), last=last)
