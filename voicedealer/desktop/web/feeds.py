"""The streams of server-sent events. A page that can't keep up is cut off, and comes back."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

HEARTBEAT = 4.0
MOST_UNSENT = 8_000_000  # bytes; the Dealer's longest speech is about two million
FEEDS_EACH = 3


def event(kind: str, data: str = "0") -> bytes:
    return f"event: {kind}\ndata: {data}\n\n".encode()


class Feed:
    def __init__(self) -> None:
        self._unsent = bytearray(b"retry: 1000\n\n")
        self._stirred = asyncio.Event()
        self._ended = False

    def put(self, data: bytes) -> None:
        if len(self._unsent) > MOST_UNSENT:
            self._unsent.clear()
            self.end()
        elif not self._ended:
            self._unsent += data
            self._stirred.set()

    def end(self) -> None:
        self._ended = True
        self._stirred.set()

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while self._unsent or not self._ended:
            if not self._unsent:
                self._stirred.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT):
                        await self._stirred.wait()
            data, self._unsent = bytes(self._unsent), bytearray()
            yield data or event("beat")


class Feeds:
    """By device number. `put` and `flush` are for the table's thread; the rest, the server's."""

    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        self._open: dict[int, list[Feed]] = {}
        self._letters: list[tuple[int, bytes]] = []

    def put(self, device: int, kind: str, data: str) -> None:
        self._letters.append((device, event(kind, data)))

    def flush(self) -> None:
        letters, self._letters = self._letters, []
        if letters and not self.loop.is_closed():
            self.loop.call_soon_threadsafe(self._deliver, letters)

    def open(self, device: int) -> Feed:
        feeds = self._open.setdefault(device, [])
        feeds.append(Feed())
        if len(feeds) > FEEDS_EACH:
            feeds.pop(0).end()
        return feeds[-1]

    def close(self, device: int, feed: Feed) -> bool:
        """Whether that was the device's last."""
        feeds = self._open[device] = [other for other in self._open[device] if other is not feed]
        return not feeds

    def end_all(self) -> None:
        for feeds in self._open.values():
            for feed in feeds:
                feed.end()

    def _deliver(self, letters: list[tuple[int, bytes]]) -> None:
        for device, data in letters:
            for feed in self._open.get(device, ()):
                feed.put(data)
