"""A sound stream that notices when its device goes, and opens it again when it is back."""

import contextlib
import math
import threading
import time
from collections.abc import Callable
from typing import Any

from voicedealer.desktop.sound.devices import portaudio
from voicedealer.errors import Problem

SILENT_FOR = 1.0  # an unplugged device just stops calling back
STEADY_FOR = 0.5  # a dead device still takes one bufferful when it is opened
RETRY_EVERY = 2.0


class Stream:
    def __init__(self, name: str, open_stream: Callable[[], Any]) -> None:
        self._open_stream = open_stream
        self._called = time.monotonic()
        self._back_since = -math.inf
        self._closing = threading.Event()
        try:
            self._open()
        except portaudio().PortAudioError as error:
            raise Problem(
                f"The sound device {name} would not open ({error.args[0]}). "
                "Close other programs that use it, or choose another."
            ) from None
        self._called, self._back_since = time.monotonic(), -math.inf
        # Opening and closing can block, so the game's own thread never does either again.
        self._keeper = threading.Thread(target=self._keep, daemon=True)
        self._keeper.start()

    def called(self) -> float:
        """The callback reports in, and gets the time."""
        now = time.monotonic()
        if now - self._called > SILENT_FOR:
            self._back_since = now
        self._called = now
        return now

    def working(self) -> bool:
        return self._calling() and self._called - self._back_since > STEADY_FOR

    def close(self) -> None:
        self._closing.set()
        self._keeper.join(timeout=2)

    def _calling(self) -> bool:
        return time.monotonic() - self._called < SILENT_FOR

    def _open(self) -> None:
        self._stream = self._open_stream()
        self._stream.start()
        self.latency = float(self._stream.latency)

    def _keep(self) -> None:
        while not self._closing.wait(RETRY_EVERY):
            if not self._calling():
                self._stream.close()
                with contextlib.suppress(portaudio().PortAudioError):
                    self._open()
        self._stream.close()
