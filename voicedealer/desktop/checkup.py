"""Tries the loudspeaker, the microphone, the room and the models, and names each cure."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from voicedealer.audio import EAR_RATE, Samples, silence
from voicedealer.desktop.ears.listener import Heard, Listener
from voicedealer.desktop.sound.ports import Block, Input
from voicedealer.engine.actions import Expecting, Verb
from voicedealer.engine.effects import Say, say
from voicedealer.hearing.room import assess
from voicedealer.table.announcer import Announcer

QUIET_FOR = 2.0
SPEAK_WITHIN = 10.0
NOISY_DB = -40
CLEARLY_LOUDER_DB = 6


@dataclass(frozen=True)
class Finding:
    words: Say
    fine: bool = True


class Checkup:
    def __init__(self, announcer: Announcer, microphone: Input | None) -> None:
        self._announcer = announcer
        self._microphone = microphone
        self.heard: list[Heard] = []

    def announce(self, words: Say) -> Samples:
        """Returns what the microphone heard meanwhile."""
        self._announcer.say(words)
        blocks: list[Block] = []
        while self._announcer.busy(time.monotonic()):
            blocks += self._tick()
        return _joined(blocks)

    def room(self, listener: Listener | None) -> Iterator[Finding]:
        echo = self.announce(say("check_quiet"))
        quiet = self._record(QUIET_FOR)
        self.announce(say("check_speak"))
        speech = self._record(SPEAK_WITHIN, listener)
        if not len(speech):
            yield Finding(say("microphone_lost"), fine=False)
            return
        if not (speech.any() or echo.any() or quiet.any()):
            yield Finding(say("microphone_silent"), fine=False)
            return
        noise = _decibels(quiet)
        if self._announcer.loudspeaker:
            # Not a fault if unheard: many laptops cancel their own sound.
            echoed = _decibels(echo) > noise + CLEARLY_LOUDER_DB
            yield Finding(say("check_loudspeaker" if echoed else "check_loudspeaker_unheard"))
        noisy = noise > NOISY_DB
        yield Finding(say("check_noisy" if noisy else "check_noise", level=round(noise)), not noisy)
        yield from self._level(np.concatenate([quiet, speech]), noise, listener)

    def _level(self, sound: Samples, noise: float, listener: Listener | None) -> Iterator[Finding]:
        room = assess(sound)
        if not self.heard and room.speech_db < noise + CLEARLY_LOUDER_DB:
            yield Finding(say("check_no_voice"), fine=False)
            return
        if room.clipped:
            yield Finding(say("check_clipped"), fine=False)
        elif room.advice:
            yield Finding(say(f"advice_{room.advice}"), fine=False)
        else:
            yield Finding(say("check_level", level=round(room.speech_db)))
        if listener and listener.deaf:
            yield Finding(say("check_models_broken"), fine=False)
        elif listener:
            understood = self._understood()
            yield Finding(say("check_understood" if understood else "check_misheard"), understood)

    def _understood(self) -> bool:
        return any(heard.action.verb is Verb.READY for heard in self.heard)

    def _record(self, seconds: float, listener: Listener | None = None) -> Samples:
        if listener:
            listener.expect(Expecting(frozenset({Verb.READY})))
        blocks: list[Block] = []
        until = time.monotonic() + seconds
        while time.monotonic() < until and not self._understood():
            for block in self._tick():
                blocks.append(block)
                if listener:
                    listener.feed(block.samples, block.at)
        if listener:
            listener.mute()
            listener.catch_up()
        return _joined(blocks)

    def _tick(self) -> list[Block]:
        time.sleep(0.02)
        self._announcer.tick(time.monotonic())
        return self._microphone.read() if self._microphone else []


def _joined(blocks: list[Block]) -> Samples:
    return np.concatenate([silence(0, EAR_RATE), *(block.samples for block in blocks)])


def _decibels(samples: Samples) -> float:
    return float(10 * np.log10(np.square(samples).sum() / max(1, len(samples)) + 1e-9))
