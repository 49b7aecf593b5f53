"""The judge as the table sees it: in its own process, and never waited for."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import Thread

from voicedealer.desktop.kept_worker import KeptWorker, no_answer
from voicedealer.desktop.meaning.judge import MODELS, Judge
from voicedealer.desktop.models.ears import fetch_once
from voicedealer.engine.effects import Compare

PATIENCE = 5.0  # seconds, loading included; after that the leader judges alone


class Comparer(KeptWorker[Judge]):
    def __init__(self, make: Callable[[], Judge], patience: float = PATIENCE) -> None:
        super().__init__(make, patience=patience, tries=math.inf)

    def compare(self, asked: Compare) -> Future[tuple[str, ...] | None]:
        """The bluffs that are very close, or None if there is no telling."""
        return self.submit(Judge.very_close, lambda: (asked,))


class Comparing:
    """Opens the comparer once a game needs it. Until it is there, people judge."""

    def __init__(self, note: Callable[[str], None]) -> None:
        self._note, self._opener = note, Thread(target=self._open, daemon=True)
        self._comparer: Comparer | None = None

    def open(self, *, wait: bool) -> None:
        if self._opener.ident is None:
            self._opener.start()
        self._opener.join(None if wait else 0)

    def compare(self, asked: Compare) -> Future[tuple[str, ...] | None]:
        return self._comparer.compare(asked) if self._comparer else no_answer()

    def close(self) -> None:
        if self._comparer:
            self._comparer.close()

    def _open(self) -> None:
        self._comparer, missing = open_comparer()
        for note in missing:
            self._note(note)


def open_comparer() -> tuple[Comparer | None, list[str]]:
    """The comparer; or None, and what people should be told."""
    folders = []
    for name in MODELS:
        if (folder := fetch_once(name)) is None:
            return None, [
                "The models that spot close answers could not be fetched, so people must judge "
                f"them: run `voicedealer models fetch {' '.join(MODELS)}`."
            ]
        folders.append(folder)
    return Comparer(partial(Judge, *folders)), []
