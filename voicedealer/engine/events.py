"""What can happen to a game, besides people asking for something."""

from dataclasses import dataclass

from voicedealer.engine.actions import Action
from voicedealer.engine.effects import Way
from voicedealer.engine.evidence import Evidence


@dataclass(frozen=True)
class TimeUp:
    """The running clock reached its end."""


@dataclass(frozen=True)
class Cued:
    """The running clock passed one of its cues."""

    line: str


@dataclass(frozen=True)
class SceneHeard:
    """The ears have finished with the last scene."""

    evidence: Evidence


@dataclass(frozen=True)
class Weighed:
    """The answer to Weigh: the words that will be hard to hear."""

    hard: tuple[str, ...]


@dataclass(frozen=True)
class Compared:
    """The answer to Compare: the bluffs that seem very close, or None if there is no telling."""

    close: tuple[str, ...] | None


@dataclass(frozen=True)
class Seated:
    """How many phones of its own a seat now has."""

    seat: int
    phones: int


@dataclass(frozen=True)
class PrivateWayLost:
    """A secret could not be delivered, so it was not."""


@dataclass(frozen=True)
class Reopened:
    """A saved game is back on a table, which may have other private ways."""

    way: Way
    ways: tuple[Way, ...]
    brief: bool


@dataclass(frozen=True)
class Resumed:
    """People chose to carry on with the saved game. Its audio, and all work in hand, is lost."""


_Answer = SceneHeard | Weighed | Compared
Event = Action | TimeUp | Cued | _Answer | Seated | PrivateWayLost | Reopened | Resumed
