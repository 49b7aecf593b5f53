"""What the adapters tell the table. Times are on the monotonic clock."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from voicedealer.engine.actions import Action, Heard
from voicedealer.engine.effects import Effect, Say
from voicedealer.engine.events import Event
from voicedealer.engine.game import Game
from voicedealer.records.journal import Journal
from voicedealer.table.requests import Request


class Begin(NamedTuple):
    """This game takes the table."""

    game: Game[Any]
    journal: Journal
    effects: Sequence[Effect] = ()


class Tick(NamedTuple):
    calendar: float  # some systems stop the monotonic clock in their sleep
    lead: float = 0  # how soon a new sound can be heard


class Pressed(NamedTuple):
    """A key, a button or a typed sentence."""

    action: Action


class Hush: ...


class Typing(NamedTuple):
    busy: bool  # the clock waits for a typed sentence, as it does for the Dealer


class Talking(NamedTuple):
    since: float | None  # the start of the oldest sentence still being said or decoded


class News(NamedTuple):
    words: Say
    aloud: bool = True
    stops_scene: bool = False


class Started(NamedTuple):
    """The answer to Speak. If it is not aloud, no Ended follows."""

    number: int
    aloud: bool


class Ended(NamedTuple):
    number: int
    at: float  # it may be a moment ahead, so that the next line follows on
    whole: bool = True


class Stored(NamedTuple):
    """The answer to Save."""

    id: int | None  # None if it failed


class Leaving:
    """The program is about to stop."""


class Online(NamedTuple):
    device: int | None  # None is a browser that has only asked for the page
    connected: bool = True


class Asked(NamedTuple):
    """It gets one Answer with this number."""

    number: int
    key: str  # the hash of the device's token
    request: Request


class Invitation(NamedTuple):
    """How phones reach this table."""

    code: str
    url: str
    secure_port: int
    ports: Sequence[int] = ()  # kept with the game, since its phones will be trying them
    devices: Sequence[dict[str, Any]] = ()  # those that were here before a restart


_FromPeople = Heard | Pressed | Hush | Typing | Talking | Online | Asked
Input = _FromPeople | Event | Begin | Tick | Leaving | News | Started | Ended | Stored | Invitation
