"""The Dealer's voice: lines are rendered ahead, in a process of their own."""

import importlib.util
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from voicedealer.audio import Samples
from voicedealer.desktop.voice.engines import USUAL_RATE, Engine, PiperVoice, SystemVoice
from voicedealer.desktop.worker import Worker
from voicedealer.errors import Problem

_LINES_KEPT = 64


class Voice:
    def __init__(self, name: str | None = None, rate: int = USUAL_RATE) -> None:
        self.rate = rate
        self._make = _engine(name)
        self._worker = Worker(self._make)
        self._kept: dict[tuple[str, int], Future[Samples]] = {}

    def ready(self) -> "Voice":
        """Waits for the engine, and raises its Problem if it has one."""
        self._worker.ready.result()
        return self

    def render(self, text: str, pace: float = 1.0, *, secret: bool = False) -> Future[Samples]:
        key = (text, round(self.rate * pace))
        sound = self._kept.pop(key, None) or self._worker.call(Engine.render, *key)
        if not secret:
            self._kept[key] = sound
            if len(self._kept) > _LINES_KEPT:
                del self._kept[next(iter(self._kept))]
        return sound

    def restart(self) -> None:
        self._worker.close()
        self._worker = Worker(self._make)
        self._kept.clear()

    def close(self) -> None:
        self._worker.close()


def _engine(name: str | None) -> Callable[[], Engine]:
    if name is None or name.casefold() != "piper":
        return partial(SystemVoice, name)
    if importlib.util.find_spec("piper") is None:
        raise Problem('The Piper voice is an extra. In the project folder: pip install ".[piper]".')
    from voicedealer.desktop.models import fetch

    return partial(PiperVoice, fetch("piper"))
