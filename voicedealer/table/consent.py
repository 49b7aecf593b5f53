"""Requests that wait for somebody's yes: the host's, or that of a seat's own phones."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass

from voicedealer.engine.actions import Action
from voicedealer.engine.effects import Say, say
from voicedealer.table.requests import Act, Deck, Manage, Sit
from voicedealer.table.seating import Device
from voicedealer.table.seats import Seats

HOST_AWAY = 20  # seconds for which a host who has gone is waited for, before another may be

Guarded = Act | Sit | Manage | Deck | Action  # an Action is a voice's or a key's


@dataclass(frozen=True)
class Need:
    what: Say
    seat: int | None = None  # whose phones decide; otherwise the host does
    step: int | None = None  # it lapses with this step
    unless_away: bool = False  # a host who stays away can't stop it


@dataclass(frozen=True)
class Ask:
    number: int
    asker: Device | None  # None is a voice or a key
    request: Guarded
    need: Need
    due: float = math.inf


class Consent:
    def __init__(self, seats: Seats, online: Callable[[int], bool]) -> None:
        self._seats, self._online = seats, online
        self._numbers = itertools.count(1)
        self.asks: list[Ask] = []

    @property
    def host_here(self) -> bool:
        host = self._seats.seating.host
        return host is not None and self._online(host.number)

    def decides(self, device: Device | None, need: Need) -> bool:
        """The room has the host's say: what is said aloud or typed there, everybody hears of."""
        if need.seat is not None:
            return device is not None and device.seat == need.seat
        return device is None or device.host or not self._seats.seating.host

    def ask(self, asker: Device | None, request: Guarded, need: Need, now: float) -> None:
        """It takes the place of whatever that device asked before."""
        if any(ask.asker is asker and ask.request == request for ask in self.asks):
            return
        away = need.seat is None and not self.host_here
        due = now + HOST_AWAY if away and need.unless_away else math.inf
        ask = Ask(next(self._numbers), asker, request, need, due)
        self.asks = [*(other for other in self.asks if other.asker is not asker), ask]
        line = "asks_anyway" if due < math.inf else "asks_room" if away else "asks_host"
        name = "" if need.seat is None else self._seats.name(need.seat)
        line = "asks_seat" if name else line
        news = say(line, asks=self.words(ask), name=name, seconds=HOST_AWAY)
        self._seats.tell(news, aloud=away or asker is None)

    def words(self, ask: Ask) -> Say:
        return say("asks", who=self._seats.who(ask.asker), what=ask.need.what)

    def settle(self, ask: Ask, by: Device | None, *, allowed: bool) -> None:
        self.asks.remove(ask)
        news = say(
            "allowed" if allowed else "refused", who=self._seats.who(ask.asker), what=ask.need.what
        )
        self._seats.tell(news, aloud=by is None)
