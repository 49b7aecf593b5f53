"""When the game is saved: before anything is announced, again after a failure, and at the end."""

import math
from typing import Any

from voicedealer.engine.effects import Say, say
from voicedealer.engine.game import Game
from voicedealer.records.journal import Journal, Saved
from voicedealer.table.outputs import Save

RETRY_EVERY = 5.0


class Saving:
    def __init__(self, journal: Journal) -> None:
        self.journal = self._asker = journal  # another game may begin before the answer
        self.evening: str | None = None
        self.dealt: list[str] = []
        self.awaited: Save | None = None
        self.failing = False
        self._earlier: list[tuple[Journal, Game[Any]]] = []  # each is owed a last save
        self._last = False  # the save that is awaited is such a one
        self._tried: tuple[Saved, str | None] | None = None
        self._retry_at = math.inf

    def turn_to(self, journal: Journal, leaving: Game[Any]) -> None:
        if journal is not self.journal:
            self._earlier.append((self.journal, leaving))
        self.journal = journal

    def insist(self) -> None:
        """At the end, without waiting for a save that may have been interrupted."""
        self._retry_at, self.awaited = -math.inf, None

    def due(self, game: Game[Any], now: float, *, changed: bool) -> Save | None:
        if self.awaited or not (changed or now >= self._retry_at):
            return None
        journal, game = self._earlier[0] if self._earlier else (self.journal, game)
        saved = journal.saved(game)
        forced = self.failing or self._earlier or now >= self._retry_at
        if forced or (saved, self.evening) != self._tried:
            self.awaited = Save(saved, tuple(self.dealt), self.evening)
            self._tried, self._retry_at, self._asker = (saved, self.evening), math.inf, journal
            self._last = bool(self._earlier)
        return self.awaited

    def answer(self, id: int | None, now: float) -> Say | None:
        """Returns what people must be told."""
        if id is None:
            self._retry_at = min(self._retry_at, now + RETRY_EVERY)
        elif self.awaited:
            self._asker.id = id
            del self.dealt[: len(self.awaited.dealt)]
            if self._last:
                del self._earlier[0]
                self._retry_at = -math.inf
        was, self.failing, self.awaited = self.failing, id is None, None
        return None if was == self.failing else say("stored_again" if was else "not_stored")
