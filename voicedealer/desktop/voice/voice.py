"""The Dealer's voice: lines are rendered ahead, in a process of their own."""

import importlib.util
import math
from collections.abc import Callable
from concurrent.futures import Future
from functools import lru_cache, partial

from voicedealer.audio import Samples
from voicedealer.desktop.kept_worker import KeptWorker
from voicedealer.desktop.models import fetch
from voicedealer.desktop.voice.engines import USUAL_RATE, Engine, PiperVoice, SystemVoice
from voicedealer.errors import Problem

PATIENCE = 6.0


class Voice:
    def __init__(self, name: str | None = None, rate: int = USUAL_RATE) -> None:
        self.rate = rate
        self._engine = KeptWorker(_engine(name), patience=PATIENCE, tries=math.inf)
        self._kept = lru_cache(maxsize=64)(self._render)
        self.close = self._engine.close

    def ready(self) -> "Voice":
        """Waits for the engine, and raises its Problem if it has one."""
        self._engine.loaded.result()
        return self

    def render(self, text: str, pace: float = 1, *, secret: bool = False) -> Future[Samples | None]:
        """None if the engine failed, and was started again."""
        return (self._render if secret else self._kept)(text, round(self.rate * pace))

    def _render(self, text: str, rate: int) -> Future[Samples | None]:
        sound = self._engine.submit(Engine.render, lambda: (text, rate))
        sound.add_done_callback(lambda s: self._kept.cache_clear() if s.result() is None else None)
        return sound


def _engine(name: str | None) -> Callable[[], Engine]:
    if name is None or name.casefold() != "piper":
        return partial(SystemVoice, name)
    if importlib.util.find_spec("piper") is None:
        raise Problem('The Piper voice is an extra. In the project folder: pip install ".[piper]".')
    return partial(PiperVoice, fetch("piper"))
