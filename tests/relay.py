"""The Wi-Fi between a page and a test's own server, on loopback."""

import asyncio
import socket
import threading
from contextlib import suppress


class Relay:
    """It records all that passes, may hold it back, and may lose it without closing anything."""

    def __init__(self, port, delay=0.0):
        self._port, self._delay = port, delay
        self.up, self.down = [], []  # the bytes of each connection
        self._dead, self._outages = False, 0
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def fail(self):
        """No connection that is open now ever carries anything again."""
        self._dead, self._outages = True, self._outages + 1

    def mend(self):
        self._dead = False

    def close(self):
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def _run(self):
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            server = runner.run(asyncio.start_server(self._relay, sock=self._listener))
            runner.run(self._closing.wait())
            server.close()

    async def _relay(self, reader, writer):
        outages = None if self._dead else self._outages
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
            await asyncio.gather(
                self._pour(reader, far_writer, self.up, outages),
                self._pour(far_reader, writer, self.down, outages),
            )
            await asyncio.sleep(self._delay)
            if outages != self._outages:
                await self._closing.wait()
        writer.close()

    async def _pour(self, reader, writer, tapes, outages):
        tapes.append(tape := bytearray())
        while data := await reader.read(2**20):
            tape += data
            if outages == self._outages:
                self._later(lambda data=data: writer.is_closing() or writer.write(data))
        if outages == self._outages:
            self._later(writer.close)

    def _later(self, job):
        self._loop.call_later(self._delay, job)
