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
        self.dealt: list[str] = []
        self.awaited: Save | None = None
        self.failing = False
        self._tried: Saved | None = None
        self._retry_at = math.inf

    def insist(self) -> None:
        """At the end, without waiting for a save that may have been interrupted."""
        self._retry_at, self.awaited = -math.inf, None

    def due(self, game: Game[Any], now: float, *, changed: bool) -> Save | None:
        if self.awaited or not (changed or now >= self._retry_at):
            return None
        saved = self.journal.saved(game)
        if saved != self._tried or self.failing or now >= self._retry_at:
            self.awaited, self._tried = Save(saved, tuple(self.dealt)), saved
            self._retry_at, self._asker = math.inf, self.journal
        return self.awaited

    def answer(self, id: int | None, now: float) -> Say | None:
        """Returns what people must be told."""
        if id is None:
            self._retry_at = min(self._retry_at, now + RETRY_EVERY)
        elif self.awaited:
            self._asker.id = id
            del self.dealt[: len(self.awaited.dealt)]
        was, self.failing, self.awaited = self.failing, id is None, None
        return None if was == self.failing else say("stored_again" if was else "not_stored")
