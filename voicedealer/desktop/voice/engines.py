"""Text to samples. These run in the voice's own process."""

import re
import sys
import tempfile
import threading
from pathlib import Path

import numpy as np

from voicedealer.audio import VOICE_RATE, Samples, resample
from voicedealer.errors import Problem

USUAL_RATE = 170  # words a minute


class Engine:
    def render(self, text: str, rate: int) -> Samples:
        """Trimmed and levelled, so that a shout starts on its mark."""
        # Engines take brackets as markup, and spell out words in capitals.
        text = re.sub(r"[<>\[\]{}\\]", " ", text)
        text = re.sub(r"\b[A-Z]{4,}\b", lambda word: word[0].title(), text)
        samples, sample_rate = self._speak(text, rate)
        peak = np.abs(samples).max(initial=0)
        if peak == 0:
            return samples[:0]
        sounding = np.flatnonzero(np.abs(samples) > peak * 0.01)
        return resample(samples[sounding[0] : sounding[-1] + 1] / peak, sample_rate, VOICE_RATE)

    def _speak(self, text: str, rate: int) -> tuple[Samples, int]:
        raise NotImplementedError


class SystemVoice(Engine):
    """The computer's own voice, through pyttsx3."""

    def __init__(self, name: str | None) -> None:
        import pyttsx3

        try:
            voices = pyttsx3.Engine().getProperty("voices")
        except Exception as error:
            raise Problem(
                f"No speech engine works here ({error}). On Debian: apt install espeak-ng."
            ) from None
        wanted = (name or "en-us").casefold()
        named = (v.id for v in voices if wanted in (v.name.casefold(), v.id.split("/")[-1]))
        self._voice = next(named, None)
        if name and not self._voice:
            english = [v.name for v in voices if "en" in f"{v.languages}{v.id}".lower()]
            raise Problem(f"There is no voice called {name}. Try: piper; {'; '.join(english[:8])}.")

    def _speak(self, text: str, rate: int) -> tuple[Samples, int]:
        import pyttsx3
        import soundfile

        # A reused engine hangs or goes silent.
        engine = pyttsx3.Engine()
        finished = threading.Event()
        engine.connect("finished-utterance", lambda **_: finished.set())
        engine.setProperty("rate", rate)
        if self._voice:
            engine.setProperty("voice", self._voice)
        # pyttsx3 can only write a file. A secret must not stay on disk, so Linux keeps it in RAM.
        in_ram = "/dev/shm" if Path("/dev/shm").is_dir() else None
        with tempfile.TemporaryDirectory(prefix="voicedealer-", dir=in_ram) as folder:
            path = str(Path(folder) / "line.wav")
            engine.save_to_file(text, path)
            engine.runAndWait()
            if sys.platform == "linux":
                finished.wait()
            samples, sample_rate = soundfile.read(path, dtype="float32", always_2d=True)
        return samples[:, 0], sample_rate


class PiperVoice(Engine):
    def __init__(self, folder: Path) -> None:
        from piper import PiperVoice as Model

        self._model = Model.load(next(folder.glob("*.onnx")))

    def _speak(self, text: str, rate: int) -> tuple[Samples, int]:
        from piper import SynthesisConfig

        chunks = self._model.synthesize(text, SynthesisConfig(length_scale=USUAL_RATE / rate))
        samples = np.concatenate([np.zeros(0), *(chunk.audio_float_array for chunk in chunks)])
        return samples.astype(np.float32), self._model.config.sample_rate
