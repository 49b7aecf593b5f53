"""The evening that a restart comes back to."""

import json
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from voicedealer.desktop.store import games
from voicedealer.desktop.store.database import EVENING, StoreProblem, opened
from voicedealer.engine.evening import Result
from voicedealer.records import evening
from voicedealer.records.evening import Tonight
from voicedealer.table.seating import next_day

LONGEST_BREAK = timedelta(hours=6)


def recall(now: datetime, *, resuming: bool) -> Tonight:
    """After a longer break only the phones are kept, and only for a game that they were in."""
    with opened(games=False) as db:
        row = db.execute("SELECT data FROM settings WHERE name = ?", (EVENING,)).fetchone()
    with suppress(LookupError, TypeError, ValueError):  # a damaged one costs only itself
        saved, text = json.loads(row[0])
        tonight = evening.read(text)
        if now - datetime.fromisoformat(saved) < LONGEST_BREAK:
            return replace(tonight, results=_results(tonight.evening.started))
        if resuming:
            seating = tonight.notes["seating"]
            seating["devices"] = next_day(seating["devices"])
            return Tonight(notes=tonight.notes)
    return Tonight()


def _results(started: str) -> list[Result]:
    with opened() as db:
        rows = db.execute(
            "SELECT id FROM games JOIN parts ON parts.game = id WHERE kind = 'table' "
            "AND status = 'finished' AND json_valid(data) "
            "AND json_extract(data, '$.notes.evening') = ? ORDER BY saved",
            (started,),
        ).fetchall()
    results = []
    for (id,) in rows:
        with suppress(StoreProblem):
            game, journal = games.read(id)
            results.append(Result(game.rules, game.state, journal.notes["sides"]))
    return results
