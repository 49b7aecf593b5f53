"""The scene referee: audio in, evidence of the keywords out. The game and `audit` share it."""

import math
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any

import numpy as np

from voicedealer.audio import EAR_RATE, Samples
from voicedealer.desktop.ears import scene_jobs
from voicedealer.desktop.kept_worker import KeptWorker, no_answer
from voicedealer.desktop.models import Ears
from voicedealer.engine.cards import Keyword
from voicedealer.engine.evidence import Evidence
from voicedealer.hearing import room
from voicedealer.hearing.scene.marks import Report
from voicedealer.hearing.scene.merge import Reports, Scene, merge

# Whisper hears 30 s at a time. The overlap keeps every word away from the edge of some window.
WINDOW = 30 * EAR_RATE
HOP = 24 * EAR_RATE

PATIENCE = 28.0  # seconds after the bell; the Expose step hides them
_VOSK_HUNG, _WHISPER_HUNG = 20.0, 300.0
_NICE = 10  # sound and commands come first


class Sound(Enum):
    CLEAR = auto()
    DEALER = auto()  # the loudspeaker was talking, perhaps over the actors
    LOST = auto()  # zeros that stand for audio that never came


class Referee:
    def __init__(self, ears: Ears) -> None:
        self._vosk = self._whisper = None
        if ears.vosk:
            self._vosk = _ear(partial(scene_jobs.vosk, ears.vosk), _VOSK_HUNG)
        if ears.whisper:
            self._whisper = _ear(partial(scene_jobs.whisper, ears.whisper), _WHISPER_HUNG)

    @property
    def deaf(self) -> bool:
        return all(ear is None or ear.broken for ear in (self._vosk, self._whisper))

    def broken(self) -> list[str]:
        """Waits for the models to load, and names the ears whose model would not."""
        ears = {"Vosk": self._vosk, "Whisper": self._whisper}
        wait([ear.loaded for ear in ears.values() if ear])
        return [name for name, ear in ears.items() if ear and ear.loaded.exception()]

    def listen(self, keywords: Sequence[Keyword], dealer_says: str = "") -> "SceneHearing":
        """A keyword that sounds like a word of `dealer_says` can't count while it talks."""
        return SceneHearing(self._vosk, self._whisper, tuple(keywords), dealer_says)

    def close(self) -> None:
        for ear in (self._vosk, self._whisper):
            if ear:
                ear.close()


@dataclass(frozen=True)
class _Window:
    start: float
    end: float
    vosk: Future[Report | None]
    whisper: Future[Report | None]

    def heard(self) -> Reports:
        return Reports(self.start, self.end, _answer(self.vosk), _answer(self.whisper))


class SceneHearing:
    """One scene. Windows are cut by sample position, so any speed of feeding gives one result."""

    def __init__(
        self,
        vosk: KeptWorker[Any] | None,
        whisper: KeptWorker[Any] | None,
        keywords: tuple[Keyword, ...],
        dealer_says: str,
    ) -> None:
        self._vosk, self._whisper = vosk, whisper
        self._keywords, self._dealer_says = keywords, dealer_says
        self._blocks: list[Samples] = []  # the audio from `_start` to `_fed`
        self._start = self._fed = 0
        self._spans: dict[Sound, list[list[int]]] = {sound: [] for sound in Sound}
        self._levels: list[Samples] = []
        self._windows: list[_Window] = []
        self._over = False

    def feed(self, samples: Samples, sound: Sound = Sound.CLEAR) -> None:
        """Takes 16 kHz mono audio in blocks of any size. It never blocks."""
        if self._over:
            return
        spans = self._spans[sound]
        if not spans or spans[-1][1] != self._fed:
            spans.append([self._fed, self._fed])
        self._fed = spans[-1][1] = self._fed + len(samples)
        self._blocks.append(np.array(samples, dtype=np.float32))  # the caller may reuse its own
        while self._fed - self._start >= WINDOW:
            audio = np.concatenate(self._blocks)
            self._send(audio[:WINDOW])
            self._levels.append(room.levels(audio[:HOP]))
            self._blocks = [audio[HOP:]]
            self._start += HOP

    def catch_up(self) -> None:
        """Waits until the ears are one window behind at most. For audio that comes from a file."""
        for window in self._windows[-2:-1]:
            wait([window.vosk, window.whisper])

    def finish(self, bell: float, patience: float | None = PATIENCE) -> Future[Evidence]:
        """The evidence for uses that start before `bell`, from the ears that answer in time."""
        if not self._over and self._blocks:
            audio = np.concatenate(self._blocks)
            if len(audio) > (WINDOW - HOP if self._windows else 0):
                self._send(audio)
            self._levels.append(room.levels(audio))
        self._over, self._blocks = True, []
        evidence: Future[Evidence] = Future()
        evidence.set_running_or_notify_cancel()
        threading.Thread(
            target=lambda: evidence.set_result(self._collect(bell, patience)), daemon=True
        ).start()
        return evidence

    def cancel(self) -> None:
        self._over, self._blocks = True, []
        for window in self._windows:
            window.whisper.cancel()
            window.vosk.cancel()

    def _send(self, audio: Samples) -> None:
        keywords = self._keywords
        vosk = _submit(self._vosk, lambda: (audio, keywords))
        # Whisper weighs the places where Vosk heard a keyword.
        whisper = _submit(self._whisper, lambda: (audio, keywords, _awaited(vosk)))
        start = self._start / EAR_RATE
        self._windows.append(_Window(start, start + len(audio) / EAR_RATE, vosk, whisper))

    def _collect(self, bell: float, patience: float | None) -> Evidence:
        wait([job for w in self._windows for job in (w.vosk, w.whisper)], patience)
        heard = tuple(window.heard() for window in self._windows)
        self.cancel()
        # An ear that is still at work has hung or fallen behind: free it for the next scene.
        if self._vosk and any(window.vosk.running() for window in self._windows):
            self._vosk.restart()
        if self._whisper and any(window.whisper.running() for window in self._windows):
            self._whisper.restart()
        dealer, lost = (
            tuple((start / EAR_RATE, end / EAR_RATE) for start, end in self._spans[sound])
            for sound in (Sound.DEALER, Sound.LOST)
        )
        levels = np.concatenate([np.zeros(0, np.float32), *self._levels])
        return merge(Scene(self._keywords, bell, heard, levels, lost, dealer, self._dealer_says))


def _ear(make: Callable[[], object], patience: float) -> KeptWorker[Any]:
    """Never given up, since one bad scene says nothing of the next."""
    return KeptWorker(make, patience=patience, tries=math.inf, nice=_NICE)


def _submit(
    ear: KeptWorker[Any] | None, arguments: Callable[[], tuple[object, ...]]
) -> Future[Report | None]:
    return ear.submit(scene_jobs.hear, arguments) if ear else no_answer()


def _answer(job: Future[Report | None]) -> Report | None:
    return job.result() if job.done() and not job.cancelled() else None


def _awaited(job: Future[Report | None]) -> Report | None:
    wait([job])
    return _answer(job)
