"""Which device sits where."""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any

TABLE, SCREEN = "table", "screen"
MOST_DEVICES = 150
CODE_DIGITS = 5

Place = int | str  # a seat, the table or a screen


@dataclass
class Device:
    number: int
    key: str  # its token's hash; the token itself is only on the device
    place: Place | None = None
    knocking: Place | None = None  # it waits to be let in there
    barred: list[str] = field(default_factory=list)  # secrets that were dealt before it came

    @property
    def seat(self) -> int | None:
        return self.place if isinstance(self.place, int) else None

    @property
    def plays(self) -> bool:
        return self.place not in (None, SCREEN)

    def move(self, place: Place | None, barred: list[str] | None = None) -> None:
        self.place, self.knocking, self.barred = place, None, barred or []


class Seating:
    def __init__(self, saved: dict[str, Any] | None = None) -> None:
        saved = saved or {}
        self.code: str = saved.get("code") or f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        self._devices = {entry["key"]: Device(**entry) for entry in saved.get("devices", ())}

    @property
    def devices(self) -> list[Device]:
        return list(self._devices.values())

    def saved(self) -> dict[str, Any]:
        return {"code": self.code, "devices": [asdict(device) for device in self.devices]}

    def opens(self, code: str) -> bool:
        return secrets.compare_digest("".join(code.split()).encode(), self.code.encode())

    def holder(self, token: str) -> Device | None:
        return self._devices.get(_key(token))

    def numbered(self, number: int) -> Device | None:
        return next((device for device in self.devices if device.number == number), None)

    def at(self, place: Place) -> list[Device]:
        return [device for device in self.devices if device.place == place]

    def knocking_at(self, place: Place) -> list[Device]:
        return [device for device in self.devices if device.knocking == place]

    def add(self, online: Callable[[int], bool]) -> str | None:
        """A new device's token, or None if there is no room."""
        number = max((device.number for device in self.devices), default=0) + 1
        if len(self._devices) >= MOST_DEVICES:
            idle = [d for d in self.devices if not d.plays and not online(d.number)]
            if not idle:
                return None
            del self._devices[idle[0].key]
        token = secrets.token_urlsafe(24)
        self._devices[_key(token)] = Device(number, _key(token))
        return token


def _key(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
