"""The streams of events. A page that is silent or can't keep up is cut off, and comes back."""

import asyncio
import itertools
from collections.abc import AsyncIterator, Callable

HEARTBEAT = 2.0
MOST_UNANSWERED = 3  # beats, so a page that has vanished is missed within 8 seconds
MOST_UNSENT = 8_000_000  # bytes; the Dealer's longest speech is about two million
FEEDS_EACH = 3
REMOVED, GONE = "removed", "gone"  # the last that a page is told


def event(kind: str, data: str = "0") -> bytes:
    return f"{kind} {data}\n".encode()


class Feed:
    def __init__(self, number: int) -> None:
        self.number, self.unanswered = number, 0
        self._unsent = bytearray()
        self._stirred = asyncio.Event()
        self.ended = False

    def put(self, data: bytes) -> None:
        if len(self._unsent) > MOST_UNSENT:
            self._unsent.clear()
            self.end()
        elif not self.ended:
            self._unsent += data
            self._stirred.set()

    def end(self) -> None:
        self.ended = True
        self._stirred.set()

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while self._unsent or not self.ended:
            await self._stirred.wait()
            self._stirred.clear()
            while self._unsent:
                data, self._unsent = bytes(self._unsent), bytearray()
                yield data


class Feeds:
    """By device number. `put` and `flush` are for the table's thread; the rest, the server's."""

    def __init__(self, on_line: Callable[[int, bool], None]) -> None:
        self.loop = asyncio.new_event_loop()
        self._on_line = on_line
        self._open: dict[int, list[Feed]] = {}
        self._numbers = itertools.count()
        self._ending = False
        self._letters: list[tuple[int, str, bytes]] = []

    def put(self, device: int, kind: str, data: str) -> None:
        self._letters.append((device, kind, event(kind, data)))

    def flush(self) -> None:
        letters, self._letters = self._letters, []
        if letters and not self.loop.is_closed():
            self.loop.call_soon_threadsafe(self._deliver, letters)

    def open(self, device: int) -> Feed:
        feeds, feed = self._open.setdefault(device, []), Feed(next(self._numbers))
        feeds.append(feed)
        if len(feeds) > FEEDS_EACH:
            self.close(device, feeds[0])
        self._on_line(device, True)
        self.loop.call_later(HEARTBEAT, self._beat, device, feed)
        if self._ending:
            self.end_all()
        return feed

    def answered(self, device: int, number: str) -> None:
        for feed in self._open.get(device, ()):
            if str(feed.number) == number:
                feed.unanswered = 0

    def close(self, device: int, feed: Feed) -> None:
        feed.end()
        if feed in (feeds := self._open[device]):
            feeds.remove(feed)
            if not feeds:
                self._on_line(device, False)

    def end_all(self) -> None:
        self._ending = True
        self._deliver([(device, GONE, event(GONE)) for device in self._open])

    def _beat(self, device: int, feed: Feed) -> None:
        """A page answers these, since a browser slows its own timers in the background."""
        if feed.ended or feed.unanswered >= MOST_UNANSWERED:
            return self.close(device, feed)
        feed.unanswered += 1
        feed.put(event("beat"))
        self.loop.call_later(HEARTBEAT, self._beat, device, feed)

    def _deliver(self, letters: list[tuple[int, str, bytes]]) -> None:
        for device, kind, data in letters:
            for feed in [*self._open.get(device, ())]:
                feed.put(data)
                if kind in (REMOVED, GONE):
                    self.close(device, feed)
