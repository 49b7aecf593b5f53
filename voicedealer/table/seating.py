"""Tonight's devices: where each sits, which is the host, and the code that lets another in."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

TABLE, SCREEN = "table", "screen"
MOST_DEVICES = 150
CODE_DIGITS = 5
GAMES_RECALLED = 5

Place = int | str  # a seat, the table or a screen


@dataclass
class Device:
    number: int
    key: str  # what its messages are known by
    place: Place | None = None
    barred: list[str] = field(default_factory=list)  # secrets that were dealt before it came
    host: bool = False
    person: str = ""  # by these two it finds its seat in the next game
    team: str = ""
    games: dict[str, tuple[Place | None, list[str]]] = field(default_factory=dict)  # by their start

    @property
    def seat(self) -> int | None:
        return self.place if isinstance(self.place, int) else None

    @property
    def plays(self) -> bool:
        return self.place not in (None, SCREEN)

    @property
    def stranger(self) -> bool:
        """It has shown the code, and no more."""
        return self.place is None and not (self.host or self.person or self.team)

    def move(self, place: Place | None, barred: Iterable[str] = ()) -> None:
        self.place, self.barred = place, sorted(barred)

    def recall(self, game: str) -> None:
        """Notes its place, in case that game is resumed."""
        games = self.games | {game: (self.place, self.barred)}
        self.games = dict([*games.items()][-GAMES_RECALLED:])


class Seating:
    def __init__(self, saved: Iterable[dict[str, Any]]) -> None:
        self._devices = {entry["key"]: Device(**entry) for entry in saved}
        self._last = max((device.number for device in self.devices), default=0)

    @property
    def devices(self) -> list[Device]:
        return list(self._devices.values())

    @property
    def host(self) -> Device | None:
        return next((device for device in self._devices.values() if device.host), None)

    def holder(self, key: str) -> Device | None:
        return self._devices.get(key)

    def numbered(self, number: int | None) -> Device | None:
        return next((device for device in self.devices if device.number == number), None)

    def at(self, place: Place | None) -> list[Device]:
        return [device for device in self.devices if device.place == place]

    def add(self, key: str, online: Callable[[int], bool]) -> bool:
        """False if there is no room."""
        if len(self._devices) >= MOST_DEVICES:
            idle = [d for d in self.devices if not (d.plays or d.host or online(d.number))]
            if not idle:
                return False
            self.forget(idle[0])
        self._last += 1  # never a removed one's number
        self._devices[key] = Device(self._last, key)
        return True

    def forget(self, device: Device) -> None:
        del self._devices[device.key]


def next_day(saved: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """The devices of an evening that is over keep only their places in its saved games."""
    return [device | {"host": False, "person": "", "team": ""} for device in saved]


def new_code(old: str = "") -> str:
    code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
    return new_code(old) if code == old else code
