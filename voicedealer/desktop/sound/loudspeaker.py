"""One output stream that stays open, so that a sound can be placed on an exact moment."""

from collections import deque
from dataclasses import dataclass
from functools import partial
from typing import Any

from voicedealer.audio import VOICE_RATE, Samples, resample
from voicedealer.desktop.sound.devices import portaudio
from voicedealer.desktop.sound.ports import Playing
from voicedealer.desktop.sound.stream import Stream

# Short enough for a key to feel instant, long enough to ride out two busy ears.
LATENCY = 0.05
BLOCK = 0.01
STALE = 0.5  # what was due while the device was away is not played when it is back


@dataclass
class _Clip:
    samples: Samples
    playing: Playing
    done: int = 0


class Loudspeaker:
    def __init__(self, device: dict[str, Any]) -> None:
        self._rate = int(device["default_samplerate"])
        self._clips: deque[_Clip] = deque()
        self._stream: Stream | None = None
        self._stream = Stream(
            device["name"],
            partial(
                portaudio().OutputStream,
                device=device["index"],
                samplerate=self._rate,
                channels=min(2, device["max_output_channels"]),
                dtype="float32",
                latency=LATENCY,
                blocksize=round(BLOCK * self._rate),
                callback=self._fill,
            ),
        )
        self._delay = self._stream.latency

    @property
    def lead(self) -> float:
        return self._delay + BLOCK

    def working(self) -> bool:
        return self._stream is not None and self._stream.working()

    def play(self, samples: Samples, at: float) -> Playing:
        playing = Playing(at, at + len(samples) / VOICE_RATE)
        self._clips.append(_Clip(resample(samples, VOICE_RATE, self._rate), playing))
        return playing

    def close(self) -> None:
        if self._stream:
            self._stream.close()

    def _fill(self, out: Samples, frames: int, times: Any, _status: object) -> None:
        out.fill(0)
        if self._stream is None:
            return
        # Some drivers give no times, and then the stream's stated latency has to do.
        delay = times.outputBufferDacTime - times.currentTime
        self._delay = delay if 0 < delay < 1 else self._stream.latency
        heard_at = self._stream.called() + self._delay
        for _ in range(len(self._clips)):
            clip = self._clips.popleft()
            wait = 0 if clip.done else max(0, round((clip.playing.start - heard_at) * self._rate))
            if clip.playing.stopped or heard_at > clip.playing.end + STALE:
                continue
            if wait < frames:
                piece = clip.samples[clip.done : clip.done + frames - wait]
                out[wait : wait + len(piece)] += piece[:, None]
                clip.playing.end = heard_at + (wait + len(clip.samples) - clip.done) / self._rate
                clip.done += len(piece)
            if clip.done < len(clip.samples):
                self._clips.append(clip)
