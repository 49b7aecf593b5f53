"""Reads a window of audio in three ways, knowing no keyword.

Read whole, Whisper has the context but skips speech that it finds hard. So it also reads each
stretch between pauses, and short overlapping slices, where it skips less but tends to repeat
itself. All share one run of the encoder, which is the costly part.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from faster_whisper.vad import get_vad_model

from voicedealer.audio import EAR_RATE, Samples, silence
from voicedealer.hearing.whisper_model import FRAME_RATE, Step, Tokens, WhisperModel, levelled
from voicedealer.text import words_in

_VOICE_FRAME = 512  # samples; Silero takes no other size
_VOICE_RATE = EAR_RATE / _VOICE_FRAME
_SHORTEST, _LONGEST = 2.5, 6.0  # seconds between cuts
_SLICE, _SLICE_HOP = 3.5, 1.5
_TOKENS_A_SECOND = 4  # brisk speech


@dataclass(frozen=True)
class Word:
    text: str  # with its punctuation
    steps: tuple[Step, ...]
    spelt: int  # how many of the steps come before that punctuation

    @property
    def odds(self) -> float:
        return self.steps[0].odds_of(self.steps[0].token)


@dataclass(frozen=True)
class Passage:
    model: WhisperModel
    part: Samples  # the encoded audio that was read
    start: float
    end: float
    words: list[Word]
    whole: bool = False  # the reading of the whole window, which alone can show a word said twice

    @cached_property
    def firsts(self) -> list[int]:
        """For each word its own index or, if it is only an echo, that of the word it repeats."""
        keys = [tuple(words_in(word.text)) for word in self.words]
        return list(range(len(keys))) if self.whole else [keys.index(key) for key in keys]

    @cached_property
    def spans(self) -> list[tuple[float, float]]:
        """When each word was said. It costs a run of the decoder, and most passages need none."""
        said = {at: self.words[at] for at in self.firsts}
        if not said:
            return []
        tokens = tokens_of(said.values())
        times = self.start + self.model.times(self.part, tokens, self.end - self.start)
        spans, token = {}, 0
        for at, word in said.items():
            end = float(times[token + word.spelt])
            longest = 0.2 + 0.09 * len(word.text)  # alignment gives a word the pause before it too
            spans[at] = max(float(times[token]), end - longest), end
            token += len(word.steps)
        return [spans[at] for at in self.firsts]


@dataclass(frozen=True)
class Window:
    encoded: Samples
    quiet: Samples  # encoded silence, which tells the decoder that a part has ended
    voice: Samples  # the chance of speech in each of Silero's frames
    passages: tuple[Passage, ...] = ()

    def part(self, start: float, end: float, frames: int = 0) -> Samples:
        """The encoded audio between two times, then silence: a little, or up to `frames`."""
        part = self.encoded[max(0, round(start * FRAME_RATE)) : round(end * FRAME_RATE)]
        rest = max(FRAME_RATE // 2, frames - len(part))
        return np.concatenate([part, np.resize(self.quiet, (rest, part.shape[1]))])

    def voiced(self, start: float, end: float) -> float:
        """The greatest chance of speech between two times."""
        frames = self.voice[max(0, int(start * _VOICE_RATE)) : int(end * _VOICE_RATE) + 1]
        return float(frames.max(initial=0))

    @property
    def speech(self) -> float:
        return float(np.count_nonzero(self.voice > 0.5) / _VOICE_RATE)


def tokens_of(words: Iterable[Word]) -> Tokens:
    return [step.token for word in words for step in word.steps]


class Reader:
    def __init__(self, model: WhisperModel) -> None:
        self._model = model
        self._voice = get_vad_model()
        self._quiet = model.encode(silence(9, EAR_RATE))[-2 * FRAME_RATE :]

    def read(self, audio: Samples) -> Window | None:
        """None if nobody speaks: Whisper would make something up."""
        padded = np.pad(audio, (0, -len(audio) % _VOICE_FRAME))
        voice = self._voice(levelled(padded)).ravel()
        if voice.max() < 0.5:
            return None
        window = Window(self._model.encode(audio), self._quiet, voice)
        seconds = len(audio) / EAR_RATE
        whole = self._whole(window, seconds)
        stretches = self._stretches(window, list(pairwise(_cuts(padded, voice))))
        return replace(window, passages=(whole, *stretches, *self._slices(window, seconds)))

    def _whole(self, window: Window, seconds: float) -> Passage:
        most = round(seconds * (_TOKENS_A_SECOND + 1)) + 10
        (steps,) = self._model.read([window.encoded], most, timed=True)
        said: list[Step] = []
        for step in steps:
            time = self._model.time_of(step.token)
            if time is None:
                said.append(step)
            elif time > seconds - 0.5:
                break  # whatever follows is invented for the padding
        return Passage(self._model, window.encoded, 0, seconds, self._words(said), whole=True)

    def _stretches(self, window: Window, spans: list[tuple[float, float]]) -> Iterator[Passage]:
        longest = max(end - start for start, end in spans)
        parts = [window.part(*span, round((longest + 1) * FRAME_RATE)) for span in spans]
        return self._each(parts, spans, round(longest * _TOKENS_A_SECOND) + 3)

    def _slices(self, window: Window, seconds: float) -> Iterator[Passage]:
        size, hop = round(_SLICE * FRAME_RATE), round(_SLICE_HOP * FRAME_RATE)
        last = min(round((seconds - _SLICE_HOP) * FRAME_RATE), len(window.encoded) - size)
        firsts = range(0, max(0, last) + 1, hop)
        parts = [window.encoded[first : first + size] for first in firsts]
        spans = [(first / FRAME_RATE, first / FRAME_RATE + _SLICE) for first in firsts]
        return self._each(parts, spans, round(_SLICE * _TOKENS_A_SECOND) - 2)

    def _each(
        self, parts: list[Samples], spans: list[tuple[float, float]], most: int
    ) -> Iterator[Passage]:
        for part, span, steps in zip(parts, spans, self._model.read(parts, most), strict=True):
            said = [step for step in steps if self._model.time_of(step.token) is None]
            yield Passage(self._model, part, *span, self._words(said))

    def _words(self, steps: list[Step]) -> list[Word]:
        words: list[Word] = []
        for step in steps:
            piece = self._model.text([step.token])
            if not words or piece.startswith(" ") or words[-1].text.endswith("-"):
                words.append(Word("", (), 0))
            so_far = (*words[-1].steps, step)
            text = self._model.text([step.token for step in so_far]).strip()
            spelt = len(so_far) if words_in(piece) else max(1, words[-1].spelt)
            words[-1] = Word(text, so_far, spelt)
        return words


def _cuts(audio: Samples, voice: Samples) -> list[float]:
    """The quietest moments, a few seconds apart, and both ends."""
    power = np.log(np.square(audio).reshape(-1, _VOICE_FRAME).mean(axis=1) + 1e-9)
    busy = np.convolve(voice + 0.1 * power, np.ones(9), "same")
    shortest, longest = int(_SHORTEST * _VOICE_RATE), int(_LONGEST * _VOICE_RATE)
    cuts = [0]
    while len(voice) - cuts[-1] > longest:
        earliest, latest = cuts[-1] + shortest, min(cuts[-1] + longest, len(voice) - shortest // 2)
        cuts.append(earliest + int(busy[earliest:latest].argmin()))
    return [cut / _VOICE_RATE for cut in (*cuts, len(voice))]
