"""The Whisper ear for scenes. It also gives its opinion of the places that Vosk points to."""

import math
from collections.abc import Sequence
from statistics import fmean

from voicedealer.audio import Samples
from voicedealer.engine.cards import Keyword
from voicedealer.hearing.scene.clues import Search
from voicedealer.hearing.scene.marks import Report
from voicedealer.hearing.scene.passages import Reader, Window
from voicedealer.hearing.scene.spotting import spellings
from voicedealer.hearing.scene.weighing import weigh
from voicedealer.hearing.whisper_model import WhisperModel

_SOME_VOICE = 0.2
_SLIPS = 3.0  # missed uses go as the square of Whisper's doubt about the words that it wrote


class WhisperScene:
    def __init__(self, model: WhisperModel, reader: Reader) -> None:
        self._model = model
        self._reader = reader

    def hear(self, audio: Samples, keywords: Sequence[Keyword], vosk: Report | None) -> Report:
        unchecked = tuple(keyword.text for keyword in keywords if not spellings(keyword))
        window = self._reader.read(audio)
        if window is None:
            return Report(unchecked=unchecked)
        marks = []
        for keyword in keywords:
            hints = [mark for mark in (vosk or Report()).marks if mark.keyword == keyword.text]
            for mark in weigh(keyword, Search(self._model, window, keyword).clues(hints)):
                if window.voiced(mark.start, mark.end) > _SOME_VOICE:
                    marks.append(mark)
        return Report(tuple(marks), unchecked, window.speech, _unclear(window))


def _unclear(window: Window) -> float:
    doubt = fmean([1 - math.exp(word.odds) for word in window.passages[0].words] or [1])
    return min(1, _SLIPS * doubt**2)
