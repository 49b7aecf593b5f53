"""Whisper on a few seconds of sound: what it would write, and how likely another text is."""

import math
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from tokenizers import Tokenizer

from voicedealer.audio import EAR_RATE, Samples

# Whisper's usual 30 s cost thirteen times as much. Below this it drops words and loops.
_WINDOW = 9.0
_LEAD = 0.4  # seconds of silence first, or it skips the first word
_TOKENS_A_SECOND = 7
_STEP = 0.02  # seconds for each position of the encoder's output


@dataclass(frozen=True)
class Fit:
    """How well a text fits the sound."""

    pieces: list[str]
    chances: list[float]  # the log probability of each piece
    starts: list[float]  # seconds

    @property
    def total(self) -> float:
        return sum(self.chances)


class ClipDecoder:
    def __init__(self, folder: Path) -> None:
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=1)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._features = FeatureExtractor(feature_size=self._model.n_mels)
        language = ["<|en|>", "<|transcribe|>"] if self._model.is_multilingual else []
        self._opening = self._special("<|startoftranscript|>", *language)
        self._untimed = self._special("<|notimestamps|>")
        self._times = list(range(self._untimed[0] + 1, self._untimed[0] + 1502))
        self._fits: dict[str, Fit] = {}
        self._foreign = lru_cache(maxsize=4)(self._tokens_not_in)

    def load(self, samples: Samples) -> None:
        """Sets the sound that the other methods work on."""
        self._seconds = _LEAD + len(samples) / EAR_RATE
        after = max(_WINDOW - self._seconds, 3.0)
        padded = np.pad(samples, (round(_LEAD * EAR_RATE), round(after * EAR_RATE)))
        features = np.ascontiguousarray(self._features(padded, padding=0)[None])
        self._encoded = self._model.encode(ctranslate2.StorageView.from_array(features))
        self._fits.clear()

    def prompt(self, text: str) -> None:
        """Shows Whisper what kind of talk to expect."""
        self._start = self._special("<|startofprev|>") + self._tokens(text) + self._opening
        self._fits.clear()

    def write(self, beginning: str = "", ways: int = 1, like: tuple[str, ...] = ()) -> list[str]:
        """The likeliest texts that start so, best first; with `like`, in those texts' words."""
        given = self._tokens(beginning) if beginning else []
        prompt = self._start + self._untimed + given
        room = len(given) + 6 + round(_TOKENS_A_SECOND * self._seconds)
        result = self._model.generate(
            self._encoded,
            [prompt],
            beam_size=ways,
            num_hypotheses=ways,
            max_length=max(2 * room, len(prompt) + room),
            suppress_tokens=[-1, *self._times, *(self._foreign(like) if like else ())],
            suppress_blank=not given,
        )[0]
        return [self._tokenizer.decode(ids[:room]).strip() for ids in result.sequences_ids]

    def fit(self, text: str) -> Fit:
        if text not in self._fits:
            self._fits[text] = self._align(text)
        return self._fits[text]

    def _align(self, text: str) -> Fit:
        tokens = self._tokens(text)
        frames = max(16, round(self._seconds * 100))
        result = self._model.align(self._encoded, self._start, [tokens], frames)[0]
        first_step = dict(reversed(result.alignments))
        return Fit(
            [self._tokenizer.decode([token]) for token in tokens],
            [math.log(max(chance, 1e-12)) for chance in result.text_token_probs],
            [max(0.0, first_step.get(n, 0) * _STEP - _LEAD) for n in range(len(tokens))],
        )

    def _tokens_not_in(self, texts: tuple[str, ...]) -> list[int]:
        allowed = set(self._tokens(" ".join(texts) + ","))
        return [n for n in range(self._special("<|endoftext|>")[0]) if n not in allowed]

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(" " + text, add_special_tokens=False).ids)

    def _special(self, *names: str) -> list[int]:
        return list(self._tokenizer.encode("".join(names), add_special_tokens=False).ids)
