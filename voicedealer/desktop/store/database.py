"""The one SQLite file. It is the user's alone to read."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path

from voicedealer.desktop.home import home
from voicedealer.errors import Problem

FORMAT = 2
EVENING = "evening"  # the row of `settings` that holds it

_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    title TEXT NOT NULL,
    started TEXT NOT NULL,
    status TEXT NOT NULL,
    scores TEXT NOT NULL,
    revealed INTEGER NOT NULL,
    saved INTEGER NOT NULL  -- the highest was on the table last
);
CREATE TABLE parts (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    kind TEXT NOT NULL,
    number INTEGER NOT NULL,
    data TEXT NOT NULL,
    crc INTEGER NOT NULL,
    PRIMARY KEY (game, kind, number)
) WITHOUT ROWID;
CREATE TABLE dealt (card TEXT PRIMARY KEY, times INTEGER NOT NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, data TEXT NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_DAMAGE = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_ELSEWHERE = "Free some space, or set VOICEDEALER_HOME to a folder that you can write to."


class StoreProblem(Problem):
    """The store can't be used just now: a full or locked disk, say."""


class Damaged(StoreProblem): ...


class Newer(StoreProblem): ...


def path() -> Path:
    return home() / "store.sqlite"


def before_upgrade() -> Path:
    return home() / "store-format-1.sqlite"


@contextmanager
def opened(*, games: bool = True) -> Iterator[sqlite3.Connection]:
    """One transaction: all of it reaches the disk, or none. Only the games need an upgrade."""
    try:
        path().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path().exists():
            path().touch(mode=0o600)
        # A short wait for another process's lock: the game's loop is the one waiting.
        with closing(sqlite3.connect(path(), timeout=0.5)) as db, db:
            db.text_factory = partial(bytes.decode, errors="replace")  # a bad byte costs one row
            db.execute("PRAGMA secure_delete = ON")
            found = _format(db)
            if found > FORMAT:
                raise Newer(f"{path()} was written by a newer VoiceDealer. Upgrade this one.")
            if found == 0:
                db.executescript(_SCHEMA)
            if found == 1 and games:
                _upgrade(db)
            db.execute("PRAGMA foreign_keys = ON")
            yield db
    except OSError as error:
        raise StoreProblem(f"{path()} can't be used ({error}). {_ELSEWHERE}") from None
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:  # its message may quote the damage
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in _DAMAGE or isinstance(error, sqlite3.IntegrityError):
            cure = "`voicedealer play` sets it aside and starts a new one."
            raise Damaged(f"{path()} is damaged. {cure}") from None
        cure = "Close the other program that has it." if code == sqlite3.SQLITE_BUSY else _ELSEWHERE
        raise StoreProblem(f"{path()} can't be used ({error}). {cure}") from None


def no_game(id: int) -> str:
    return f"There is no game {id}. `voicedealer history` lists them."


def damaged_game(id: int) -> str:
    return f"Game {id} is damaged. `voicedealer history delete {id}` removes it."


def set_aside() -> Path:
    """Never deleted: SQLite's own tools can often recover most of a damaged file."""
    return path().rename(home() / f"damaged-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite")


def _format(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _upgrade(db: sqlite3.Connection) -> None:
    from voicedealer.records.format1 import migrate

    db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    if _format(db) == 1:  # another copy of the program may have been quicker
        before_upgrade().unlink(missing_ok=True)
        before_upgrade().touch(mode=0o600)
        with closing(sqlite3.connect(before_upgrade())) as kept:
            db.backup(kept)
        with closing(sqlite3.connect(":memory:")) as new:
            migrate(db, new)
            new.backup(db)  # in one transaction
