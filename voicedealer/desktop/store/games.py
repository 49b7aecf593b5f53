"""Saving the game on the table, and opening one again."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any
from zlib import crc32

from voicedealer import games
from voicedealer.desktop.runner import Adapter, Runner
from voicedealer.desktop.store import database, settings
from voicedealer.desktop.store.database import EVENING, StoreProblem, opened
from voicedealer.engine.effects import say
from voicedealer.engine.game import Game
from voicedealer.records.journal import Journal, Saved, reopen
from voicedealer.table.inputs import Begin, News, Stored
from voicedealer.table.outputs import Output, Save
from voicedealer.table.requests import Tune


class Saver(Adapter):
    def __init__(self, runner: Runner, note: Callable[[str], None]) -> None:
        self._runner, self._note = runner, note
        self.problem: StoreProblem | None = None  # with the last save

    def take(self, output: Output) -> None:
        if isinstance(output, Tune):
            settings.remember({"rate": output.rate, "volume": output.volume})
        if isinstance(output, Save):
            before, id = self.problem, self._try(output)
            if isinstance(self.problem, database.Damaged) and type(before) is not database.Damaged:
                with suppress(OSError):
                    self._note(f"The damaged file is now {database.set_aside()}.")
                    self._runner.send(News(say("store_damaged")))
                    id = self._try(output)
            self._runner.send(Stored(id))

    def _try(self, save: Save) -> int | None:
        try:
            id, self.problem = write(save), None
        except StoreProblem as problem:
            id, self.problem = None, problem
        return id


def write(save: Save) -> int:
    """It goes by what is in the store, so a game that was lost from there is put back whole."""
    game = save.saved
    with opened() as db:
        db.execute("BEGIN IMMEDIATE")
        mine = "SELECT id FROM games WHERE id = ? AND started = ?"
        (id,) = db.execute(mine, (game.id, game.started)).fetchone() or (None,)
        (turn,) = db.execute("SELECT coalesce(max(saved), 0) + 1 FROM games").fetchone()
        row = (id, game.game, game.title, game.started, game.status, game.scores, game.revealed)
        added = db.execute(
            "INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (id) DO UPDATE "
            "SET game = ?2, title = ?3, status = ?5, scores = ?6, revealed = ?7, saved = ?8",
            (*row, turn),
        )
        old = _parts(db, id := id or added.lastrowid or 0)
        new = {(kind, n): text for kind, each in game.parts.items() for n, text in enumerate(each)}
        gone = [(id, *key) for key in old.keys() - new.keys()]
        db.executemany("DELETE FROM parts WHERE (game, kind, number) = (?, ?, ?)", gone)
        changed = [(id, *k, t, crc32(t.encode())) for k, t in new.items() if old.get(k) != t]
        db.executemany("INSERT OR REPLACE INTO parts VALUES (?, ?, ?, ?, ?)", changed)
        db.executemany(
            "INSERT INTO dealt VALUES (?, 1) ON CONFLICT (card) DO UPDATE SET times = times + 1",
            [(card,) for card in save.dealt],
        )
        if save.evening:
            kept = json.dumps([datetime.now().astimezone().isoformat(), save.evening])
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (EVENING, kept))
        elif save.evening is not None:
            db.execute("DELETE FROM settings WHERE name = ?", (EVENING,))
    return int(id)


def load(id: int) -> Begin:
    game, journal = read(id)
    if game.finished:
        raise StoreProblem(f"Game {id} is finished. `voicedealer history show {id}` shows it.")
    return Begin(game, journal)


def read(id: int) -> tuple[Game[Any], Journal]:
    with opened() as db:
        columns = "id, game, title, started, status, scores, revealed"
        row = db.execute(f"SELECT {columns} FROM games WHERE id = ?", (str(id),)).fetchone()
        parts: dict[str, list[str]] = {}
        for (kind, _), text in _parts(db, row[0]).items() if row else ():
            parts.setdefault(kind, []).append(text)
    if row is None:
        raise StoreProblem(database.no_game(id))
    try:
        return reopen(Saved(*row, parts=parts), games.rules(row[1]))
    except (LookupError, TypeError, ValueError):
        raise StoreProblem(database.damaged_game(id)) from None


def to_offer(name: str | None, *, names_given: bool) -> list[int]:
    """The last game played, and the last with a result: a false start must not hide that one."""
    with opened() as db:
        rows = db.execute(
            "SELECT id, status, revealed, scores != '[]' FROM games "
            "WHERE game = coalesce(?, game) AND status != 'damaged' ORDER BY saved DESC",
            (name,),
        ).fetchall()
    played = [row for row in rows if row[1] != "new"]
    latest = (*played[:1], *[row for row in played if row[2]][:1])
    # A game that nobody has touched is only worth its names.
    named = [row for row in rows[:1] if row[1] == "new" and row[3] and not names_given]
    offers = named + [row for row in latest if row[1] != "finished"]
    return list(dict.fromkeys(row[0] for row in offers))


def times_dealt() -> dict[str, int]:
    with opened(games=False) as db:
        return dict(db.execute("SELECT card, CAST(times AS INTEGER) FROM dealt"))


def _parts(db: sqlite3.Connection, id: int) -> dict[tuple[str, int], str]:
    """A damaged one is empty, so that it can't pass for another score."""
    columns = "kind, number, CAST(data AS TEXT), crc"
    rows = db.execute(f"SELECT {columns} FROM parts WHERE game = ? ORDER BY 1, 2", (id,))
    return {(k, n): text if crc32(str(text).encode()) == crc else "" for k, n, text, crc in rows}
