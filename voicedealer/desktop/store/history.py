"""Reading and deleting saved games. It reads only their records, and needs no rules."""

import json
import sqlite3
from collections.abc import Collection
from contextlib import closing, suppress
from datetime import datetime

from voicedealer.desktop.store import database
from voicedealer.desktop.store.database import StoreProblem, opened, path
from voicedealer.records.history import Account, Round, Standing, Summary


def summaries() -> list[Summary]:
    """Every game that got as far as being played, the oldest first."""
    if not path().exists():
        return []
    with opened() as db:
        columns = "id, game, title, status, started, scores"
        rows = db.execute(f"SELECT {columns} FROM games WHERE status != 'new' ORDER BY id")
        return [_summary(*row) for row in rows]


def find(ids: Collection[int]) -> list[Summary]:
    known = {summary.id: summary for summary in summaries()}
    for id in ids:
        if id not in known:
            raise StoreProblem(database.no_game(id))
    return [known[id] for id in dict.fromkeys(ids)]


def account(id: int) -> Account:
    (summary,) = find([id])
    with opened() as db:
        records = "SELECT data FROM parts WHERE game = ? AND kind = 'record' ORDER BY number"
        rows = db.execute(records, (id,)).fetchall()
    with suppress(TypeError, ValueError):
        if summary.status != "damaged":
            rounds = (Round(n, **json.loads(data)) for n, (data,) in enumerate(rows, 1))
            return Account(summary, tuple(rounds))
    raise StoreProblem(database.damaged_game(id))


def delete(ids: Collection[int] | None) -> None:
    """None deletes every game, those that were set up and never played too."""
    with opened() as db:
        doomed = [r for r in db.execute("SELECT id, started FROM games") if not ids or r[0] in ids]
        same = "DELETE FROM games WHERE id = ? AND started = ?"
        db.executemany(same, doomed)
        if ids is None:  # it holds people's names
            db.execute("DELETE FROM settings WHERE name = ?", (database.EVENING,))
    kept = database.before_upgrade()  # or they would live on there
    try:
        if ids is None:
            kept.unlink(missing_ok=True)
        elif kept.exists():
            with closing(sqlite3.connect(kept)) as old, old:
                old.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
                old.executemany(same, doomed)
    except (OSError, sqlite3.Error):
        raise StoreProblem(f"Deleted, but a copy may be left. Remove {kept}.") from None


def _summary(id: int, game: str, title: str, status: str, started: str, scores: str) -> Summary:
    try:
        standings = (Standing(**standing) for standing in json.loads(scores))
        ranked = tuple(sorted(standings, key=lambda standing: (standing.left, -standing.points)))
        return Summary(id, str(game), title, str(status), datetime.fromisoformat(started), ranked)
    except (TypeError, ValueError):  # it stays in the list, so that it can be deleted
        return Summary(id, game, title, "damaged")
