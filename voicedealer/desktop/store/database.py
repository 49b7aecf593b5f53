"""The one SQLite file. It is the user's alone to read."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from voicedealer.desktop.home import home
from voicedealer.errors import Problem

FORMAT = 1

_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    started TEXT NOT NULL,
    status TEXT NOT NULL,  -- new, playing, finished or abandoned
    scores TEXT NOT NULL,  -- JSON; like status, kept only so that a list needs no replay
    opening TEXT NOT NULL  -- JSON
);
CREATE TABLE events (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    data TEXT NOT NULL,  -- JSON
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE notes (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    name TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (game, name)
);
CREATE TABLE dealt (card TEXT PRIMARY KEY, times INTEGER NOT NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, data TEXT NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class StoreProblem(Problem):
    """The store can't be used just now: a full or locked disk, say."""


class Damaged(StoreProblem): ...


class Newer(StoreProblem): ...


def path() -> Path:
    return home() / "store.sqlite"


@contextmanager
def opened() -> Iterator[sqlite3.Connection]:
    """One transaction: all of it reaches the disk, or none."""
    try:
        path().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path().exists():
            path().touch(mode=0o600)
        # A short wait for another process's lock: the game's loop is the one waiting.
        with closing(sqlite3.connect(path(), timeout=0.5)) as db, db:
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA secure_delete = ON")
            found = db.execute("PRAGMA user_version").fetchone()[0]
            if found > FORMAT:
                raise Newer(f"{path()} was written by a newer VoiceDealer. Upgrade this one.")
            if found == 0:
                db.executescript(_SCHEMA)
            yield db
    except (OSError, sqlite3.OperationalError) as error:
        raise StoreProblem(
            f"{path()} can't be used ({error}). Free some space, "
            "or set VOICEDEALER_HOME to a folder that you can write to."
        ) from None
    except sqlite3.DatabaseError as error:
        raise Damaged(
            f"{path()} is damaged ({error}). `voicedealer play` sets it aside and starts a new one."
        ) from None


def set_aside() -> Path:
    """Never deleted: SQLite's own tools can often recover most of a damaged file."""
    return path().rename(path().with_name(f"damaged-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite"))
