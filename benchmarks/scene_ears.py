"""The referee's own ears, run in this process, with what they heard kept on disk.

A recogniser's work on a scene is the same for every hand and every rerun. Each cached answer
carries the CPU time that it cost, which is charged again whenever it is used. Empty the cache
after changing how a recogniser is called.
"""

import hashlib
import pickle
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from voicedealer.audio import EAR_RATE, Samples
from voicedealer.desktop.ears.referee import SceneHearing
from voicedealer.engine.cards import Keyword
from voicedealer.engine.evidence import Evidence
from voicedealer.hearing.scene import vosk_scene
from voicedealer.hearing.scene.passages import Reader
from voicedealer.hearing.scene.whisper_scene import WhisperScene
from voicedealer.hearing.whisper_model import WhisperModel


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._saved = 0.0
        folder.mkdir(parents=True, exist_ok=True)

    def clock(self) -> float:
        """CPU seconds so far, as if nothing had been cached."""
        return time.process_time() + self._saved

    def charge(self, seconds: float) -> None:
        self._saved += seconds

    def get(self, key: Sequence[object], compute: Callable[[], object]):
        digest = hashlib.sha256()
        for part in key:
            digest.update(part.tobytes() if isinstance(part, np.ndarray) else repr(part).encode())
        path = self._folder / digest.hexdigest()[:32]
        began = time.process_time()
        if path.exists():
            answer, cost = pickle.loads(path.read_bytes())
            self.charge(cost - (time.process_time() - began))
            return answer
        answer = compute()
        path.with_suffix(".new").write_bytes(pickle.dumps((answer, time.process_time() - began)))
        path.with_suffix(".new").replace(path)
        return answer


class CachedWhisper(WhisperModel):
    def __init__(self, folder: Path, cache: Cache) -> None:
        super().__init__(folder, threads=1)  # as the peers have
        self._name, self._cache = folder.name, cache

    def _encode(self, padded):
        encode = super()._encode
        half = self._cache.get((self._name, padded), lambda: encode(padded).astype(np.float16))
        return half.astype(np.float32)

    def read(self, parts, most, *, timed=False):
        read = super().read
        key = (self._name, *(part[:, :32] for part in parts), most, timed or "parts")
        return self._cache.get(key, lambda: read(parts, most, timed=timed))

    def times(self, part, tokens, seconds):
        times = super().times
        key = (self._name, part[:, :32], tokens, seconds)
        return self._cache.get(key, lambda: times(part, tokens, seconds))

    def odds(self, part, tokens):
        odds = super().odds
        return self._cache.get((self._name, part[:, :32], tokens), lambda: odds(part, tokens))


class CachedReader(Reader):
    """Holds one scene's readings in memory, for the hands that follow."""

    def __init__(self, model: WhisperModel, cache: Cache) -> None:
        super().__init__(model)
        self._cache = cache
        self._read = lru_cache(maxsize=4)(self._timed)

    def _timed(self, audio: bytes):
        began = self._cache.clock()
        return super().read(np.frombuffer(audio, np.float32)), self._cache.clock() - began

    def read(self, audio):
        began = self._cache.clock()
        window, cost = self._read(audio.tobytes())
        self._cache.charge(cost - (self._cache.clock() - began))
        # Fresh passages, so that each hand pays for the word times that it asks for.
        return window and replace(window, passages=tuple(map(replace, window.passages)))


def whisper_scene(folder: Path, cache: Cache) -> WhisperScene:
    model = CachedWhisper(folder, cache)
    return WhisperScene(model, CachedReader(model, cache))


class CachedVosk(vosk_scene.VoskScene):
    def __init__(self, folder: Path, cache: Cache) -> None:
        super().__init__(folder)
        self._name, self._cache = folder.name, cache

    def _decode(self, audio, grammar):
        decode = super()._decode
        return self._cache.get((self._name, audio, grammar), lambda: decode(audio, grammar))


class _Inline:
    """Stands where an ear's process would."""

    def __init__(self, ear: object) -> None:
        self._ear = ear

    def submit(self, method, arguments) -> Future:
        answer: Future = Future()
        answer.set_result(method(self._ear, *arguments()))
        return answer


def hear(vosk, whisper, audio: Samples, keywords: Sequence[Keyword]) -> Evidence:
    """What `voicedealer audit` does with a recording. Either ear may be None."""
    hearing = SceneHearing(
        vosk and _Inline(vosk), whisper and _Inline(whisper), tuple(keywords), ""
    )
    hearing.feed(audio)
    return hearing.finish(len(audio) / EAR_RATE).result()
