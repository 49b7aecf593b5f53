"""How a device comes by its token: for the join code, or for a pass from its other page."""

import secrets
import time

from voicedealer.desktop.web.guard import Allowance
from voicedealer.table.requests import Refused

PASS_LASTS = 300.0  # seconds, in which to get past the browser's warning
_EVERYONE = "everyone"


class Entrance:
    def __init__(self) -> None:
        self._wrong_codes = Allowance(burst=5, per_second=1 / 30)
        self._all_wrong_codes = Allowance(burst=100, per_second=1 / 10)
        self._passes: dict[str, tuple[str, float]] = {}  # a token's latest, and its end

    def new_token(self, sender: str, typed: str, code: str) -> str:
        if not (self._wrong_codes.covers(sender) and self._all_wrong_codes.covers(_EVERYONE)):
            raise Refused("Too many wrong codes. Wait half a minute.", 429)
        if not secrets.compare_digest("".join(typed.split()).encode(), code.encode()):
            self._wrong_codes.spend(sender)
            self._all_wrong_codes.spend(_EVERYONE)
            raise Refused("That is not the code. It is on the computer's screen.", 403)
        return secrets.token_urlsafe(24)

    def new_pass(self, token: str) -> str:
        """It goes in an address, which a browser remembers, so it is good only once."""
        self._passes[token] = (secrets.token_urlsafe(24), time.monotonic() + PASS_LASTS)
        return self._passes[token][0]

    def redeem(self, shown: bytes) -> str:
        for token, (given, end) in self._passes.items():
            if secrets.compare_digest(shown, given.encode()) and time.monotonic() < end:
                del self._passes[token]
                return token
        raise Refused("That link has run out. Go back, and try again.", 403)
