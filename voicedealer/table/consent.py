"""Requests that wait for somebody's yes: the host's, or that of a seat's own phones."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from voicedealer.engine.actions import Action
from voicedealer.engine.effects import Say, say
from voicedealer.table.dealer import Dealer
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
    patience: float = math.inf  # for so long a host who is away is waited for


@dataclass(frozen=True)
class Ask:
    number: int
    asker: Device | None  # None is a voice or a key
    request: Guarded
    need: Need
    due: float = math.inf


class Consent:
    def __init__(self, dealer: Dealer, seats: Seats, online: Callable[[int], bool]) -> None:
        self._dealer, self._seats, self._online = dealer, seats, online
        self._read_out = 0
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

    def ask(self, asker: Device | None, request: Guarded, need: Need) -> None:
        """It takes the place of whatever that device asked before."""
        if any(ask.asker is asker and ask.request == request for ask in self.asks):
            return
        ask = Ask(next(self._numbers), asker, request, need)
        self.asks = [*(other for other in self.asks if other.asker is not asker), ask]
        if need.seat is not None:
            news = say("asks_seat", asks=self.words(ask), name=self._seats.name(need.seat))
            self._seats.tell(news, aloud=asker is None)
        elif self.host_here or need.patience < math.inf:
            self._seats.tell(say("asks_host", asks=self.words(ask)), aloud=False)
        else:
            self._read(ask, "asks_room")

    def timed(self, ask: Ask) -> Ask:
        """A host is given up on only after a warning aloud, so never during a scene."""
        patience, now = ask.need.patience, self._dealer.now
        if self.host_here or self._dealer.game.expecting.in_scene:
            return replace(ask, due=math.inf)
        if ask.due == math.inf and 0 < patience < math.inf:
            self._read(ask, "asks_anyway")
        return replace(ask, due=min(ask.due, now + patience))

    def before_the_room(self) -> Ask | None:
        """What "allow it" is about. If there are several, one is read out first."""
        asks = [ask for ask in self.asks if ask.need.seat is None]
        meant = [ask for ask in asks if ask.number == self._read_out or len(asks) == 1]
        if not meant:
            self._read(asks[0], "asks_first")
        return meant[0] if meant else None

    def words(self, ask: Ask) -> Say:
        return say("asks", who=self._seats.who(ask.asker), what=ask.need.what)

    def settle(self, ask: Ask, by: Device | None, *, allowed: bool) -> None:
        self.asks.remove(ask)
        news = say(
            "allowed" if allowed else "refused", who=self._seats.who(ask.asker), what=ask.need.what
        )
        self._seats.tell(news, aloud=by is None)

    def _read(self, ask: Ask, line: str) -> None:
        self._read_out = ask.number
        self._seats.tell(say(line, asks=self.words(ask), seconds=HOST_AWAY))
