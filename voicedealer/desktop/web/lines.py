"""The sealed lines that pages have opened, and one request on such a line.

A page and the host swap new public keys, and the host's names the line. Each request then has a
number that is good once, and a header that seals the device's token to the request's address.
No key is ever stored, so nothing that was recorded is of use after a restart.
"""

import asyncio
import itertools
import time
from dataclasses import dataclass, field

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from starlette.requests import ClientDisconnect, Request

from voicedealer.desktop.web import seal
from voicedealer.table.requests import Refused

MOST_LINES = 1024
UNUSED_FOR = 30.0  # seconds; a request that never arrived can't be brought in long afterwards
OVERTAKEN_BY = 256  # requests
PATIENCE = 20.0


@dataclass
class Line:
    name: str
    cipher: seal.Cipher
    used: float = field(default_factory=time.monotonic)
    numbers: set[int] = field(default_factory=set)

    def spend(self, number: int) -> None:
        oldest = max(self.numbers, default=0) - OVERTAKEN_BY
        if number < oldest or number in self.numbers:
            raise Refused("That was sent before.", 403)
        self.numbers = {number, *(other for other in self.numbers if other >= oldest)}
        self.used = time.monotonic()


class Call:
    def __init__(self, request: Request, line: Line, number: int, token: str) -> None:
        self.request, self.line, self.token = request, line, token
        self._number, self._parts = number, itertools.count()

    async def body(self, largest: int) -> bytes:
        sealed = await read(self.request, seal.sealed_size(largest))
        try:
            body = seal.unpad(self.line.cipher.open((seal.REQUEST, self._number, 0), sealed))
        except InvalidTag:
            raise Refused("That was damaged on its way.", 400) from None
        if len(body) > largest:
            raise Refused("That is too long to send.", 413)
        return body

    def answer(self, data: bytes, status: int = 200) -> bytes:
        """An event stream is answered many times."""
        nonce = (seal.ANSWER, self._number, next(self._parts))
        return seal.with_length(self.line.cipher.seal(nonce, seal.pad(status.to_bytes(2) + data)))


class Lines:
    """Strangers' are kept apart, so that no number of them pushes a player's out."""

    def __init__(self) -> None:
        self._strangers: dict[str, Line] = {}
        self._players: dict[str, Line] = {}

    def open(self, theirs: bytes) -> bytes:
        own = X25519PrivateKey.generate()
        public = own.public_key().public_bytes_raw()
        try:
            _keep(self._strangers, Line(public.hex(), seal.Cipher(own, theirs)))
        except ValueError:
            raise Refused("That is not a key.", 400) from None
        return public

    def call(self, request: Request) -> Call:
        name, _, rest = request.headers.get("seal", "").partition(".")
        line = self._players.get(name) or self._strangers.get(name)
        if line is None or time.monotonic() > line.used + UNUSED_FOR:
            raise Refused("That line is closed.", 410)  # the page opens another, and asks again
        address = request.scope["raw_path"] + b"?" + request.scope["query_string"]
        try:
            number, sealed = int.from_bytes(bytes.fromhex(rest[:8])), bytes.fromhex(rest[8:])
            token = line.cipher.open((seal.TOKEN, number, 0), sealed, address).decode()
        except (ValueError, InvalidTag):
            raise Refused("That seal is broken.", 403) from None
        line.spend(number)
        return Call(request, line, number, token)

    def trust(self, line: Line) -> None:
        self._strangers.pop(line.name, None)
        _keep(self._players, line)


def _keep(lines: dict[str, Line], line: Line) -> None:
    lines.pop(line.name, None)
    lines[line.name] = line
    if len(lines) > MOST_LINES:
        del lines[next(iter(lines))]


async def read(request: Request, largest: int) -> bytes:
    body, now = bytearray(), asyncio.get_running_loop().time
    try:
        async with asyncio.timeout(PATIENCE) as limit:
            async for piece in request.stream():
                body += piece
                if len(body) > largest:
                    raise Refused("That is too long to send.", 413)
                limit.reschedule(now() + PATIENCE)
    except (TimeoutError, ClientDisconnect):
        raise Refused("That took too long to arrive.", 408) from None
    return bytes(body)
