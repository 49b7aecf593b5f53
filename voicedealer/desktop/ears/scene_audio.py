"""Cuts the scene out of the microphone's stream, for the referee and for playing back."""

from concurrent.futures import Future
from datetime import datetime
from pathlib import Path

import numpy as np

from voicedealer.audio import EAR_RATE, VOICE_RATE, Samples, resample, silence
from voicedealer.desktop.ears.referee import SceneHearing, Sound
from voicedealer.desktop.sound.ports import Block
from voicedealer.engine.evidence import Evidence
from voicedealer.table.outputs import Scene

PAST_THE_BELL = 0.5  # a word begun before the bell counts, so its end is needed
LATEST_BLOCK = 0.8  # a phone's audio comes late
MISSING = 0.25
AROUND_A_USE = 1.5


class SceneAudio:
    """One scene. The audio is in memory only, on the scene's own clock: pauses are left out."""

    def __init__(self, hearing: SceneHearing, scene: Scene) -> None:
        self._hearing, self.scene, self._watch = hearing, scene, scene.watch
        self._pieces: list[Samples] = []
        self._seconds = self._reached = 0.0
        self._ended: float | None = None
        self._evidence: Future[Evidence] | None = None
        self._handed_over = False

    def hear(self, block: Block, sound: Sound) -> None:
        self._reached = block.end
        tail = self._ended is not None and self._ended <= block.at < self._ended + PAST_THE_BELL
        if self._evidence is None and (tail or self._watch.ran_at(block.at)):
            self._fill_to(self._watch.reading(block.at))
            self._take(block.samples, sound)

    def follow(self, scene: Scene | None, now: float) -> None:
        """None ends it."""
        if self._ended is None:
            self._watch = scene.watch if scene else self._watch.stopped(now)
            self._ended = None if scene else now

    def evidence(self, now: float) -> Evidence | None:
        """Given once, when the ears have finished."""
        if self._ended is None or self._handed_over:
            return None
        all_in = max(self._reached, now - LATEST_BLOCK) > self._ended + PAST_THE_BELL
        if self._evidence is None and all_in:
            bell = self._watch.reading(self._ended)
            self._fill_to(bell)
            self._evidence = self._hearing.finish(bell)
        if self._evidence is None or not self._evidence.done():
            return None
        self._handed_over = True
        return self._evidence.result()

    def cancel(self) -> None:
        if not self._handed_over:
            self._hearing.cancel()

    def excerpt(self, start: float, end: float) -> Samples:
        first = round(max(0, start - AROUND_A_USE) * EAR_RATE)
        samples = self._samples()[first : round((end + AROUND_A_USE) * EAR_RATE)]
        return resample(samples / max(np.abs(samples).max(initial=0), 0.01), EAR_RATE, VOICE_RATE)

    def save(self, folder: Path) -> Path:
        import soundfile

        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = folder / f"scene-{datetime.now():%Y-%m-%d-%H%M%S}.flac"
        path.touch(mode=0o600)
        with path.open("wb") as file:
            soundfile.write(file, self._samples().clip(-1, 1), EAR_RATE, format="FLAC")
        return path

    def _samples(self) -> Samples:
        return np.concatenate([silence(0, EAR_RATE), *self._pieces])

    def _fill_to(self, seconds: float) -> None:
        if seconds - self._seconds > MISSING:
            self._take(silence(seconds - self._seconds, EAR_RATE), Sound.LOST)

    def _take(self, samples: Samples, sound: Sound) -> None:
        self._pieces.append(samples)
        self._seconds += len(samples) / EAR_RATE
        self._hearing.feed(samples, sound)
