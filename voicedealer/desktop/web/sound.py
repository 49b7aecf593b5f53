"""The Table page as loudspeaker and microphone, with the computer's own to fall back on."""

import base64
import itertools
import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from voicedealer.audio import VOICE_RATE, Samples
from voicedealer.desktop.sound.microphone import BLOCK, Intake
from voicedealer.desktop.sound.ports import Block, Input, Output, Playing

LEAST_LEAD, MOST_LEAD = 0.05, 0.8
UNHEARD_FOR = 3.5  # a page that makes sound reports in every second
MICROPHONE_LOST_AFTER = 1.5
FALL_BACK_AFTER = 4.0  # not at once, so that the table notices the loss and pauses the scene
OLDEST_AUDIO = 10.0


def pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * (2**15 - 1)).astype("<i2").tobytes()


@dataclass
class _OnPage(Playing):
    number: int = 0
    cut: Callable[[], None] = lambda: None

    def stop(self, at: float) -> None:
        if not self.stopped:
            self.cut()
        super().stop(at)


class PageLoudspeaker:
    """Each sound goes out with its time on the host's clock, and the page places it."""

    def __init__(
        self, own: Output | None, now: Callable[[], float], send: Callable[[int, str, object], None]
    ) -> None:
        self.device: int | None = None
        self._own, self._now, self._send = own, now, send
        self._lead, self._reported = LEAST_LEAD, -math.inf
        self._numbers = itertools.count()
        self._recent: deque[_OnPage] = deque(maxlen=8)

    @property
    def on_page(self) -> bool:
        return self.device is not None and self._now() - self._reported < UNHEARD_FOR

    @property
    def lead(self) -> float:
        return self._own.lead if self._own and not self.on_page else self._lead

    def report(self, device: int, lead: float) -> None:
        self.device, self._reported = device, self._now()
        self._lead = min(max(lead, LEAST_LEAD), MOST_LEAD)

    def ran_late(self, number: int, by: float) -> None:
        """The ears must stay shut for as long as the Dealer is really heard."""
        for playing in self._recent:
            if playing.number == number and not playing.stopped:
                playing.end += min(by, UNHEARD_FOR)

    def working(self) -> bool:
        return self.on_page or bool(self._own and self._own.working())

    def play(self, samples: Samples, at: float) -> Playing:
        device, number = self.device, next(self._numbers)
        if device is None or not self.on_page:
            return self._own.play(samples, at) if self._own else Playing(at, at, stopped=True)
        data = base64.b64encode(pcm(samples)).decode()
        self._send(device, "sound", {"number": number, "at": at, "rate": VOICE_RATE, "pcm": data})
        end = at + len(samples) / VOICE_RATE
        playing = _OnPage(at, end, number=number, cut=lambda: self._send(device, "cut", number))
        self._recent.append(playing)
        return playing


class PageMicrophone:
    def __init__(self, own: Input | None, now: Callable[[], float]) -> None:
        self._own, self._now = own, now
        self._arrived: deque[tuple[Samples, int, float]] = deque(maxlen=200)
        self._last = -math.inf
        self._intake, self._rate = Intake(VOICE_RATE), VOICE_RATE

    def put(self, samples: Samples, rate: int, ended: float) -> None:
        """For the server's thread. `ended` is the page's idea of the host's time."""
        self._last = now = self._now()
        if ended > now - OLDEST_AUDIO:
            self._arrived.append((samples, rate, min(ended, now)))

    def working(self) -> bool:
        quiet = self._now() - self._last
        if quiet < FALL_BACK_AFTER:
            return quiet < MICROPHONE_LOST_AFTER
        return bool(self._own and self._own.working())

    def read(self) -> list[Block]:
        own = self._own.read() if self._own else []
        blocks = own if self._now() - self._last >= FALL_BACK_AFTER else []
        while self._arrived:
            samples, rate, ended = self._arrived.popleft()
            if rate != self._rate:
                self._intake, self._rate = Intake(rate), rate
            # In small blocks, since one that overlaps the Dealer's voice is lost whole.
            size = round(BLOCK * rate)
            for start in range(0, len(samples), size):
                self._intake.put(samples[start : start + size], ended)
            blocks += self._intake.read()
        return blocks
