"""A game's log. Its opening and its events are all that is kept; the rest derives from them."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import asdict, is_dataclass
from datetime import datetime
from typing import Any

from voicedealer.desktop.store.database import StoreProblem, opened
from voicedealer.engine.actions import Action
from voicedealer.engine.effects import Dealt, Effect
from voicedealer.engine.events import Event
from voicedealer.engine.game import Game


def to_json(value: object) -> str:
    def plain(item: Any) -> object:
        return asdict(item) if is_dataclass(item) and not isinstance(item, type) else sorted(item)

    return json.dumps(value, default=plain, separators=(",", ":"))


class Journal:
    """What can't be written stays here, and goes in with the next write that works."""

    def __init__(
        self,
        game: Game[Any],
        opening: str,
        *,
        id: int | None = None,
        written: int = 0,
        notes: dict[str, Any] | None = None,
    ) -> None:
        self.notes = notes or {}  # what others keep with this game, such as the phones' seats
        self._game = game
        self._opening = opening
        self._id = id
        self._written = written
        self._started = datetime.now().astimezone().isoformat(timespec="seconds")
        self._played = id is not None
        self._events: list[Event] = []
        self._cards: list[str] = []

    def record(self, event: Event, game: Game[Any]) -> None:
        self._events.append(event)
        self._game = game
        self._played |= isinstance(event, Action) and bool(game.state.rounds)

    def note(self, name: str, value: object) -> None:
        self.notes[name] = value
        self.commit()

    def commit(self, effects: Sequence[Effect] = ()) -> bool:
        self._cards += [card.text for e in effects if isinstance(e, Dealt) for card in e.cards]
        try:
            with opened() as db:
                id = self._write(db)
        except StoreProblem:
            return False
        self._id, self._written = id, self._written + len(self._events)
        self._events, self._cards = [], []
        return True

    def _write(self, db: sqlite3.Connection) -> int | None:
        game, id = self._game, self._id
        if id is None:
            row = (game.rules.name, self._started, self._opening)
            id = db.execute("INSERT INTO games VALUES (NULL, ?, ?, '', '', ?)", row).lastrowid
        roster, scores = game.stage.roster, game.stage.scores
        standings = to_json([(roster.names[seat], scores[seat]) for seat in roster.present])
        db.execute(
            "UPDATE games SET status = ?, scores = ? WHERE id = ?", (self._status, standings, id)
        )
        db.executemany(
            "INSERT INTO events VALUES (?, ?, ?, ?)",
            [
                (id, n, type(e).__name__, to_json(e))
                for n, e in enumerate(self._events, self._written)
            ],
        )
        db.executemany(
            "INSERT OR REPLACE INTO notes VALUES (?, ?, ?)",
            [(id, name, to_json(value)) for name, value in self.notes.items()],
        )
        db.executemany(
            "INSERT INTO dealt VALUES (?, 1) ON CONFLICT (card) DO UPDATE SET times = times + 1",
            [(card,) for card in self._cards],
        )
        return id

    @property
    def _status(self) -> str:
        if self._game.over:
            return "abandoned" if self._game.declined else "finished"
        return "playing" if self._played else "new"
