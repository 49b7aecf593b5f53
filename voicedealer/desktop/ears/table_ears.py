"""Hands each block from the microphone to the listener and the scene, and watches its health."""

from collections.abc import Callable

from voicedealer.desktop.ears.listener import Listener
from voicedealer.desktop.ears.referee import Referee, Sound
from voicedealer.desktop.ears.scene_audio import SceneAudio
from voicedealer.desktop.sound.ports import Input
from voicedealer.engine.effects import Say, say
from voicedealer.engine.stage import Stage
from voicedealer.table.stopwatch import Stopwatch

# A real room is never perfectly silent, but some microphones gate their noise between words.
ZEROS_ARE_LOST = 3.0
ZEROS_ARE_REPORTED = 45.0
NEVER_A_SOUND = 15.0


class TableEars:
    def __init__(self, microphone: Input, listener: Listener, referee: Referee) -> None:
        self.microphone = microphone
        self.listener = listener
        self.recording: SceneAudio | None = None
        self._referee = referee
        self._working = microphone.working()
        self._deaf = False
        self._zeros = 0.0
        self._patience: float | None = NEVER_A_SOUND

    def follow(self, stage: Stage, watch: Stopwatch, now: float) -> None:
        if stage.in_scene and not (self.recording and self.recording.watch is watch):
            if self.recording:
                self.recording.cancel()
            listening = stage.listen_for
            self.recording = SceneAudio(self._referee, listening, watch) if listening else None
        elif self.recording and not stage.in_scene:
            self.recording.end(now)

    def listen(self, dealer_audible: Callable[[float, float], bool]) -> Say | None:
        """Pass on what has arrived. Returns news of the microphone, if there is any."""
        for block in self.microphone.read():
            if block.samples.any():
                self._zeros, self._patience = 0, self._patience and ZEROS_ARE_REPORTED
            else:
                self._zeros += block.end - block.at
            dealer = dealer_audible(block.at, block.end)
            if dealer:
                self.listener.mute()
            else:
                self.listener.feed(block.samples, block.at)
            if self.recording:
                sound = Sound.DEALER if dealer else Sound.CLEAR
                self.recording.hear(block, Sound.LOST if self._zeros > ZEROS_ARE_LOST else sound)
        if self._working != self.microphone.working():
            self._working = not self._working
            self.listener.mute()
            return say("microphone_back" if self._working else "microphone_lost")
        if self.listener.deaf and not self._deaf:
            self._deaf = True
            return say("ears_lost")
        if self._patience and self._zeros > self._patience:
            self._patience = None
            return say("microphone_silent")
        return None
