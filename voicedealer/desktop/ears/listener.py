"""Listens to the table for commands, answers and guesses, with whichever ears there are."""

import queue
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from operator import methodcaller
from pathlib import Path
from typing import NamedTuple

import numpy as np

from voicedealer.audio import EAR_RATE, Samples
from voicedealer.desktop.kept_worker import KeptWorker
from voicedealer.desktop.models import Ears
from voicedealer.engine.actions import Expecting, Heard
from voicedealer.hearing.talk.attention import Attention, Clip, Finding, Hear, consult
from voicedealer.hearing.talk.voice_detector import FRAME, VoiceDetector

_STALE = 15.0  # seconds; a machine that is this far behind skips to the present
_BEHIND = 10  # blocks in the queue


class _Block(NamedTuple):
    samples: Samples | None  # None where the sound stops
    at: float
    expecting: Expecting
    queued: float


class Listener:
    """A thread here only passes sound along; the voice detector and each ear have a process."""

    def __init__(
        self, ears: Ears, on_heard: Callable[[Heard], None], vocabulary: Sequence[str] = ()
    ) -> None:
        self._models = ears
        self._open_ears(tuple(vocabulary))
        self._detector = KeptWorker(VoiceDetector) if self._ears else None
        self._attention = Attention(self._hear, on_heard)
        self._expecting = self._prepared = Expecting()
        self._blocks: queue.Queue[_Block | None] = queue.Queue()
        self._rest = np.zeros(0, np.float32)
        self._muted = True
        self._closed = False
        self._reached = 0.0  # the time of the block in hand
        self._typist = ThreadPoolExecutor(1)
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()

    @property
    def ready(self) -> bool:
        """Loading is over, whether or not it worked."""
        return all(worker.loaded.done() for worker in self._workers())

    @property
    def deaf(self) -> bool:
        return not self._detector or self._detector.broken or all(e.broken for e in self._ears)

    def learn(self, words: Iterable[str]) -> None:
        """For another deck. The ears load again, so it is for between games."""
        if not (wanted := {*self._words, *words}) <= set(self._words):
            old = self._ears
            self._open_ears(tuple(sorted(wanted)))
            self._prepared = Expecting()
            for ear in old:
                ear.close()

    def expect(self, expecting: Expecting) -> None:
        """It holds for the sound that is fed from now on."""
        self._expecting = expecting

    def feed(self, samples: Samples, at: float) -> None:
        """Mono sound at EAR_RATE, whose first sample was heard at the time `at`."""
        self._muted = False
        self._blocks.put(_Block(samples.copy(), at, self._expecting, time.monotonic()))

    def mute(self) -> None:
        """In place of `feed`, while the Dealer talks. It ends an utterance that is under way."""
        if not self._muted:
            self._muted = True
            self._blocks.put(_Block(None, self._reached, self._expecting, time.monotonic()))

    def pending_since(self) -> float | None:
        """When the oldest utterance began that is still being spoken or decoded."""
        if self.deaf:
            return None
        began = self._attention.pending_since
        if began is None and self._blocks.qsize() > _BEHIND:
            return self._reached  # nobody knows yet what the queue holds
        return began

    def transcribe(self, samples: Samples) -> Future[str | None]:
        """The words of a recorded clip; empty if it holds none, or if no ear works."""
        return self._typist.submit(self._transcribe, samples.copy())

    def catch_up(self) -> None:
        """Waits until all the sound that was fed has been heard."""
        self._blocks.join()

    def close(self) -> None:
        self._closed = True
        for worker in self._workers():
            worker.close()
        self._blocks.put(None)
        self._thread.join()
        self._typist.shutdown()

    def _open_ears(self, words: tuple[str, ...]) -> None:
        vosk, whisper = self._models.vosk, self._models.quick_whisper or self._models.whisper
        self._words = words
        self._vosk = KeptWorker(partial(_vosk_ear, vosk, words)) if vosk else None
        self._whisper = KeptWorker(partial(_whisper_ear, whisper, words)) if whisper else None
        self._ears = [ear for ear in (self._vosk, self._whisper) if ear]

    def _workers(self) -> list[KeptWorker[object] | KeptWorker[VoiceDetector]]:
        return [*self._ears, self._detector] if self._detector else []

    def _listen(self) -> None:
        skip_until = loaded_at = 0.0
        while (block := self._blocks.get()) is not None:
            for worker in self._workers():
                worker.revive()
            # What is said while the models load is kept for all the ears, and is not late.
            if sum(worker.wait_until_loaded() for worker in self._workers()):
                loaded_at = time.monotonic()
            late = time.monotonic() - max(block.queued, loaded_at) > _STALE
            if late and block.queued > skip_until:
                skip_until = time.monotonic()
            if self._detector and not self._closed and not self.deaf:
                if block.samples is None or block.queued <= skip_until:
                    self._interrupt(self._detector)
                else:
                    self._take(self._detector, block.samples, block.at, block.expecting)
            self._blocks.task_done()

    def _interrupt(self, detector: KeptWorker[VoiceDetector]) -> None:
        self._attention.interrupt()
        detector.ask(VoiceDetector.interrupt)
        self._rest = self._rest[:0]

    def _take(
        self, detector: KeptWorker[VoiceDetector], samples: Samples, at: float, expecting: Expecting
    ) -> None:
        self._reached = at
        at -= len(self._rest) / EAR_RATE
        sound = np.concatenate([self._rest, samples])
        whole = len(sound) // FRAME * FRAME
        frames, self._rest = list(sound[:whole].reshape(-1, FRAME)), sound[whole:]
        if expecting != self._prepared and self.ready:
            self._prepared = expecting
            for ear in self._ears:
                ear.ask(methodcaller("prepare", expecting))
        voices = detector.ask(VoiceDetector.voices, frames) if frames else None
        for n, voice in enumerate(voices or ()):
            self._attention.push(frames[n], at + n * FRAME / EAR_RATE, voice, expecting)

    def _transcribe(self, samples: Samples) -> str:
        transcribe = methodcaller("transcribe", samples)
        texts = (ear.ask(transcribe) for ear in reversed(self._ears))  # Whisper first
        return next((text for text in texts if text is not None), "")

    def _hear(self, clip: Clip) -> Finding | None:
        return consult(_if_working(self._vosk), _if_working(self._whisper), clip)


def _if_working(ear: KeptWorker[object] | None) -> Hear | None:
    return (lambda clip: ear.ask(methodcaller("hear", clip))) if ear and ear.working else None


# These run in the ears' processes, which alone import the recognisers.


def _vosk_ear(folder: Path, vocabulary: Sequence[str]) -> object:
    from voicedealer.hearing.talk.vosk_commands import VoskCommands

    return VoskCommands(folder, vocabulary)


def _whisper_ear(folder: Path, vocabulary: Sequence[str]) -> object:
    from voicedealer.hearing.talk.whisper_commands import WhisperCommands

    return WhisperCommands(folder, vocabulary)
