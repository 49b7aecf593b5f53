"""What every request must pass: its Host, its Origin and its rate."""

import socket
import time
from collections.abc import Hashable
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; object-src 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_MOST_SENDERS = 4096


class Allowance:
    """Each sender may spend `burst` at once, and earns it back at `per_second`."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._spent: dict[Hashable, tuple[float, float]] = {}

    def covers(self, sender: Hashable, cost: float = 1) -> bool:
        return self._owed(sender) + cost <= self._burst

    def spend(self, sender: Hashable, cost: float = 1) -> bool:
        if not self.covers(sender, cost):
            return False
        owed = self._owed(sender) + cost
        self._spent.pop(sender, None)
        self._spent[sender] = (owed, time.monotonic())
        if len(self._spent) > _MOST_SENDERS:
            del self._spent[next(iter(self._spent))]
        return True

    def _owed(self, sender: Hashable) -> float:
        owed, since = self._spent.get(sender, (0, 0))
        return max(0, owed - (time.monotonic() - since) * self._per_second)


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._requests = Allowance(burst=1500, per_second=150)
        own = socket.gethostname().lower().removesuffix(".local")
        self._names = {"localhost", own, f"{own}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                is_file = "etag" in headers
                headers["Cache-Control"] = "no-cache" if is_file else "no-store"
            await send(message)

        await (self._refusal(scope) or self._app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> ASGIApp | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._is_ours(host.lower().partition(":")[0]):
            return PlainTextResponse("Use the address that the computer shows.", 421)
        if origin != f"{scope['scheme']}://{host}" and (origin or scope["method"] == "POST"):
            return PlainTextResponse("That request came from another site.", 403)
        if not self._requests.spend(address(scope)):
            return PlainTextResponse("Too many requests. Wait a moment.", 429)
        return None

    def _is_ours(self, name: str) -> bool:
        """Another site can point its own name at us, but it can't be a bare address."""
        try:
            return name in self._names or bool(ip_address(name))
        except ValueError:
            return False


def address(scope: Scope) -> str:
    return str((scope.get("client") or ("",))[0])
