"""Says the Dealer's lines one after another, and knows when its own voice is in the room."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass

import numpy as np

from voicedealer.audio import VOICE_RATE, Samples, silence
from voicedealer.desktop.sound.ports import Output, Playing
from voicedealer.desktop.voice.tones import tone
from voicedealer.desktop.voice.voice import Voice
from voicedealer.engine.effects import Say, say
from voicedealer.language.script import Line, Script

SHOUT, TALK, WHISPER = 0.95, 0.65, 0.12
BREATH, QUICK_BREATH = 0.22, 0.12  # between lines
ECHO = 0.25  # how long the room, and the way back through the microphone, hold the last word
PLACE_AHEAD = 1.0  # a cue goes to the loudspeaker this long before its mark
RENDER_PATIENCE = 6.0
READING_PACE = 0.3  # seconds a word, when there are only captions


@dataclass
class _Speech:
    line: Line
    sound: Future[Samples] | None
    gain: float
    output: Output | None
    secret: bool = False
    due: float | None = None  # a cue's mark; for a queued line, when it came to the front
    playing: Playing | None = None
    audible: bool = False


class Announcer:
    """`caption` gets each public line, and whether it was also said aloud."""

    def __init__(
        self,
        script: Script,
        voice: Voice | None,
        loudspeaker: Output | None,
        caption: Callable[[Line, bool], None],
        secret_lost: Callable[[], None],
    ) -> None:
        self.brief = False
        self.volume = 1.0
        self.wake: Callable[[], None] = lambda: None  # a line is ready; from any thread
        self.loudspeaker = loudspeaker
        self._script = script
        self._voice = voice
        self._caption = caption
        self._secret_lost = secret_lost
        self._queue: deque[_Speech] = deque()
        self._cues: list[_Speech] = []
        self._recent: deque[_Speech] = deque(maxlen=8)

    @property
    def lead(self) -> float:
        return self.loudspeaker.lead if self.loudspeaker else 0.0

    @property
    def breath(self) -> float:
        return QUICK_BREATH if self.brief else BREATH

    @property
    def more_to_say(self) -> bool:
        return any(speech.line.shown and not speech.secret for speech in self._queue)

    def say(self, words: Say) -> None:
        self._queue.append(self._prepare(words, self.loudspeaker))

    def whisper(self, words: Say) -> None:
        self._queue.append(self._prepare(words, self.loudspeaker, WHISPER, secret=True))

    def confide(self, words: Say, earphones: Output) -> None:
        self._queue.append(self._prepare(words, earphones, secret=True))

    def play(self, samples: Samples) -> None:
        sound: Future[Samples] = Future()
        sound.set_result(samples)
        self._queue.append(_Speech(Line("", "", ""), sound, TALK, self.loudspeaker))

    def schedule(self, call: Say, at: float) -> None:
        speech = self._prepare(call, self.loudspeaker)
        speech.due = at
        self._cues.append(speech)

    def unschedule(self, after: float) -> None:
        for speech in [s for s in self._cues if s.due is not None and s.due > after]:
            self._cues.remove(speech)
            if speech.playing:
                speech.playing.stop(after)

    def hush(self, now: float, *, secrets_only: bool = False) -> None:
        """Stop talking. What was public is still shown, so that nothing is lost."""
        for speech in self._recent:
            if speech.playing and (speech.secret or not secrets_only):
                speech.playing.stop(now + self.lead)
        waiting, self._queue = self._queue, deque()
        for speech in (speech for speech in waiting if not speech.secret):
            if secrets_only:
                self._queue.append(speech)
            else:
                self._caption(speech.line, speech.output is not None)

    def busy(self, now: float) -> bool:
        return bool(self._queue) or any(
            speech.playing and now < speech.playing.end + ECHO * speech.audible
            for speech in self._recent
            if speech.sound or speech.line.spoken
        )

    def audible(self, start: float, end: float) -> bool:
        """Whether the microphone may have heard the Dealer's voice between these times."""
        return any(
            speech.playing and speech.playing.start < end and start < speech.playing.end + ECHO
            for speech in (*self._recent, *self._cues)
            if speech.audible and speech.sound
        )

    def begin(self, clock: Callable[[], float]) -> None:
        """Waits for the next line to be rendered, and starts it."""
        if self._queue and self._queue[0].sound:
            wait([self._queue[0].sound], RENDER_PATIENCE)
        self.tick(clock())

    def tick(self, now: float) -> None:
        for speech in list(self._cues):
            self._tend_cue(speech, now)
        if any(self._cut_off(speech, now) for speech in self._recent):
            self._drop_secrets(now)
        while self._queue:
            speech = self._queue[0]
            ends = [
                s.playing.end + self.breath * (not s.playing.stopped)
                for s in self._recent
                if s.playing
            ]
            if max(ends, default=now) > now + self.lead:
                return
            speech.due = speech.due or now
            if speech.sound and not speech.sound.done() and now < speech.due + RENDER_PATIENCE:
                return
            self._queue.popleft()
            self._sound(speech, now + (speech.output.lead if speech.output else 0))
            self._recent.append(speech)
            if not speech.secret:
                self._caption(speech.line, speech.audible and bool(speech.line.spoken))
            elif speech.line.spoken and not speech.audible:
                self._drop_secrets(now)
            if speech.sound and not _rendered(speech.sound):
                self._revive_voice()

    def _prepare(
        self, words: Say, output: Output | None, gain: float = TALK, *, secret: bool = False
    ) -> _Speech:
        line = self._script.line(words, brief=self.brief)
        sound = None
        if line.spoken and self._voice and output:
            sound = self._voice.render(line.spoken, 1 if secret else line.pace, secret=secret)
            sound.add_done_callback(lambda _: self.wake())
        return _Speech(line, sound, SHOUT if line.loud else gain, output, secret)

    def _tend_cue(self, speech: _Speech, now: float) -> None:
        due = speech.due or now
        ready = speech.sound is None or speech.sound.done()
        if speech.playing is None and (now >= due or (ready and now >= due - PLACE_AHEAD)):
            self._sound(speech, due)
        if now >= due:
            if speech.line.spoken:
                self.hush(now - self.lead)
            self._cues.remove(speech)
            self._recent.append(speech)
            self._caption(speech.line, speech.audible)

    def _sound(self, speech: _Speech, at: float) -> None:
        line, output = speech.line, speech.output
        voiced = speech.sound is not None and _rendered(speech.sound)
        parts = [speech.sound.result() * speech.gain] if speech.sound and voiced else []
        parts += [silence(0.05 * len(parts), VOICE_RATE), tone(line.tone)] if line.tone else []
        if parts and output and output.working() and (voiced or not line.spoken):
            speech.playing = output.play(np.concatenate(parts) * self.volume, at)
            speech.audible = True
        else:
            reading = 0 if speech.secret else len(line.spoken.split()) * READING_PACE
            speech.playing = Playing(at, at + reading, stopped=True)

    def _cut_off(self, speech: _Speech, now: float) -> bool:
        playing, output = speech.playing, speech.output
        sounding = speech.secret and playing and not playing.stopped and now < playing.end
        return bool(sounding and output and not output.working())

    def _drop_secrets(self, now: float) -> None:
        self.hush(now, secrets_only=True)
        self._secret_lost()

    def _revive_voice(self) -> None:
        assert self._voice
        self._voice.restart()
        self._caption(self._script.line(say("voice_lost")), False)
        for speech in (*self._queue, *self._cues):
            if speech.sound and speech.line.spoken and not _rendered(speech.sound):
                speech.sound = self._voice.render(speech.line.spoken, secret=speech.secret)


def _rendered(sound: Future[Samples]) -> bool:
    return sound.done() and sound.exception() is None
