"""Takes connections in, and sheds those of whoever holds the most when there are too many."""

import asyncio
import socket
import ssl
import sys
from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import NamedTuple

from starlette.types import Scope

MOST_STRANGERS, MOST_PLAYERS = 512, 1024  # connections; a browser opens up to six
_FILES = 2 * MOST_STRANGERS + MOST_PLAYERS  # a stranger may also hold one of the page's files open
_OTHER_FILES = 128  # the game's own

_Ends = tuple[str, int, int]  # the caller's address and port, and our port


class _Connection(NamedTuple):
    holder: Hashable
    socket: socket.socket
    task: asyncio.Task[None]


class Door:
    """A connection is a stranger's until it has carried a device's token."""

    def __init__(self) -> None:
        share = (_allow_files(_FILES + _OTHER_FILES) - _OTHER_FILES) / _FILES
        self._strangers = _Crowd(int(share * MOST_STRANGERS))
        self._players = _Crowd(int(share * MOST_PLAYERS))

    async def keep(
        self,
        listener: socket.socket,
        protocol: Callable[[], asyncio.Protocol],
        secure: ssl.SSLContext | None,
    ) -> None:
        """One at a time, and before any handshake, so that none goes uncounted."""
        loop, port = asyncio.get_running_loop(), listener.getsockname()[1]
        listener.setblocking(False)
        while True:
            try:
                caller, (address, theirs) = await loop.sock_accept(listener)
            except OSError:  # it hung up, or the system has no file to spare
                await asyncio.sleep(0.05)
                continue
            task = loop.create_task(_attend(caller, protocol, secure))
            self._strangers.add((address, theirs, port), _Connection(address, caller, task))
            await asyncio.sleep(0)

    def trust(self, scope: Scope, device: int) -> None:
        address, theirs = scope.get("client") or ("", 0)
        ends = (address, theirs, scope["server"][1])
        if connection := self._strangers.connections.pop(ends, None):
            self._players.add(ends, connection._replace(holder=device))


class _Crowd:
    def __init__(self, most: int) -> None:
        self._most = max(most, 8)
        self.connections: dict[_Ends, _Connection] = {}  # the oldest first

    def add(self, ends: _Ends, connection: _Connection) -> None:
        for closed in [e for e, c in self.connections.items() if c.socket.fileno() < 0]:
            self._shed(closed)
        if len(self.connections) >= self._most:
            [(greedy, _)] = Counter(c.holder for c in self.connections.values()).most_common(1)
            self._shed(next(e for e, c in self.connections.items() if c.holder == greedy))
        self._shed(ends)
        self.connections[ends] = connection

    def _shed(self, ends: _Ends) -> None:
        if connection := self.connections.pop(ends, None):
            connection.task.cancel()


async def _attend(
    caller: socket.socket, protocol: Callable[[], asyncio.Protocol], secure: ssl.SSLContext | None
) -> None:
    """Serves the connection until this is cancelled."""
    loop = asyncio.get_running_loop()
    with suppress(OSError):  # a phone refused the certificate
        transport, _ = await loop.connect_accepted_socket(protocol, caller, ssl=secure)
        try:
            await loop.create_future()
        finally:
            if caller.fileno() >= 0:
                transport.abort()


def _allow_files(wanted: int) -> int:
    """How many of them this process may have open. A Mac starts it with 256."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed
