"""Which device sits where."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

TABLE, SCREEN = "table", "screen"
MOST_DEVICES = 150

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
    def __init__(self, saved: Iterable[dict[str, Any]]) -> None:
        self._devices = {entry["key"]: Device(**entry) for entry in saved}

    @property
    def devices(self) -> list[Device]:
        return list(self._devices.values())

    def holder(self, key: str) -> Device | None:
        return self._devices.get(key)

    def at(self, place: Place) -> list[Device]:
        return [device for device in self.devices if device.place == place]

    def reseat(self, saved: Iterable[dict[str, Any]]) -> None:
        """For another game: a device has only the seat that it had in that one."""
        had = {entry["key"]: Device(**entry) for entry in saved}
        for device in self.devices:
            before = had.get(device.key, Device(0, ""))
            if device.place not in (TABLE, SCREEN):
                device.move(before.seat, before.barred)

    def add(self, key: str, online: Callable[[int], bool]) -> bool:
        """False if there is no room."""
        number = max((device.number for device in self.devices), default=0) + 1
        if len(self._devices) >= MOST_DEVICES:
            idle = [d for d in self.devices if not d.plays and not online(d.number)]
            if not idle:
                return False
            del self._devices[idle[0].key]
        self._devices[key] = Device(number, key)
        return True
