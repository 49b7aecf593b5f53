"""What the table asks of the adapters."""

from collections.abc import Sequence
from typing import NamedTuple

from voicedealer.engine.actions import Expecting, Heard
from voicedealer.engine.cards import Keyword
from voicedealer.engine.effects import Compare, Conceal, PlayBack, SaveScene, Way, Weigh
from voicedealer.language.script import Line
from voicedealer.records.journal import Saved
from voicedealer.table.requests import Late, Refused, Tune
from voicedealer.table.stopwatch import Stopwatch


class Prepare(NamedTuple):
    """This will soon be asked for, by its number."""

    number: int
    line: Line
    secret: Way | None = None
    excerpt: PlayBack | None = None  # in place of the line


class Speak(NamedTuple):
    number: int
    mark: float | None = None  # for a cue; otherwise, as soon as it can be


class Stop(NamedTuple):
    number: int
    at: float


class Caption(NamedTuple):
    line: Line
    aloud: bool


class Confide(NamedTuple):
    """A secret for the passed screen, until Conceal."""

    lines: Sequence[Line]


class Waiting:
    """The Dealer has finished talking."""


class Scene(NamedTuple):
    """When it is no longer asked for, the ears answer with SceneHeard."""

    number: int
    keywords: tuple[Keyword, ...]
    watch: Stopwatch


class Listen(NamedTuple):
    expecting: Expecting
    scene: Scene | None = None


class Save(NamedTuple):
    """Nothing more is announced until Stored answers it."""

    saved: Saved
    dealt: Sequence[str]


class Send(NamedTuple):
    device: int
    kind: str
    json: str = "0"


class Answer(NamedTuple):
    number: int
    result: Refused | str | None = None  # a text is to be spoken to that device alone


class SpeakThrough(NamedTuple):
    device: int | None  # the Table page, or else the table's own loudspeaker
    lead: float = 0


_Sound = Prepare | Speak | Stop | SpeakThrough | Late | Tune | Listen | Heard | SaveScene
Output = _Sound | Caption | Confide | Conceal | Waiting | Send | Answer | Save | Weigh | Compare
