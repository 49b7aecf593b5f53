"""A sound stream that notices when its device goes, and opens it again when it is back."""

import contextlib
import math
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from voicedealer.audio import Samples
from voicedealer.desktop.sound.devices import Kind, portaudio
from voicedealer.errors import Problem

# Latency and block, in seconds. Out: short enough for a key to feel instant, long enough to ride
# out two busy ears. In: room to be late in; each block still comes as soon as it is full.
TIMING = {"output": (0.05, 0.01), "input": (0.1, 0.02)}
SILENT_FOR = 1.0  # an unplugged device just stops calling back
STEADY_FOR = 0.5  # a dead device still takes one bufferful when it is opened
RETRY_EVERY = 2.0


class Stream:
    def __init__(
        self, device: dict[str, Any], kind: Kind, take: Callable[[Samples, float], None]
    ) -> None:
        """`take` gets each block, with the time at which it was recorded or will be heard."""
        self._take, self._playing = take, kind == "output"
        rate, (self.delay, block) = int(device["default_samplerate"]), TIMING[kind]
        self._open_stream = partial(
            portaudio().OutputStream if self._playing else portaudio().InputStream,
            device=device["index"],
            samplerate=rate,
            channels=min(2, device["max_output_channels"]) if self._playing else 1,
            dtype="float32",
            latency=self.delay,
            blocksize=round(block * rate),
            callback=self._called_back,
        )
        self._called = time.monotonic()
        self._back_since = -math.inf
        self._closing = threading.Event()
        try:
            self._open()
        except portaudio().PortAudioError as error:
            raise Problem(
                f"The sound device {device['name']} would not open ({error.args[0]}). "
                "Close other programs that use it, or choose another."
            ) from None
        self._called, self._back_since = time.monotonic(), -math.inf
        # Opening and closing can block, so the game's own thread never does either again.
        self._keeper = threading.Thread(target=self._keep, daemon=True)
        self._keeper.start()

    def _called_back(self, block: Samples, _frames: int, times: Any, _status: object) -> None:
        now = time.monotonic()
        if now - self._called > SILENT_FOR:
            self._back_since = now
        self._called = now
        # Some drivers give no times, and then the stream's stated latency has to do.
        delay = times.outputBufferDacTime - times.currentTime
        self.delay = delay if 0 < delay < 1 else self._stated
        self._take(block, now + self.delay * self._playing)

    def working(self) -> bool:
        return self._calling() and self._called - self._back_since > STEADY_FOR

    def close(self) -> None:
        self._closing.set()
        self._keeper.join(timeout=2)

    def _calling(self) -> bool:
        return time.monotonic() - self._called < SILENT_FOR

    def _open(self) -> None:
        self._stream = self._open_stream()
        self.delay = self._stated = float(self._stream.latency)
        self._stream.start()

    def _keep(self) -> None:
        while not self._closing.wait(RETRY_EVERY):
            if not self._calling():
                self._stream.close()
                with contextlib.suppress(portaudio().PortAudioError):
                    self._open()
        self._stream.close()
