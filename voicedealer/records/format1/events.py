"""What a log holds, less the fields that never changed a game."""

import json
from dataclasses import dataclass
from typing import Literal, get_args

from pydantic import TypeAdapter

Way = Literal["whisper", "screen", "earphones"]
Verb = Literal[
    "ready", "yes", "no", "number", "repeat", "spell", "pause", "resume", "time_left", "score",
    "help", "undo", "redo", "end_game", "skip", "talk", "timers", "deal_by", "overheard",
    "overrule", "set_score", "join", "leave", "rename", "new_game", "misheard", "set_teams",
    "set_scenes", "strict", "keep_time", "show_twist", "own_twist", "call_twist", "end_scene",
    "claim", "guess", "correct", "judge", "pass", "object", "rule_kept", "rule_missed", "rejudge",
    "award", "audit", "play_use", "add_use", "strike_use", "save", "keywords", "category", "roll",
    "bluff", "fix", "close", "not_close", "vote", "wrote", "truth_was", "go_without",
]  # fmt: skip


@dataclass(frozen=True)
class Action:
    verb: Verb
    seat: int | None = None
    number: int | None = None
    words: tuple[str, ...] = ()
    choice: str | None = None
    text: str | None = None
    by: int | None = None  # the seat whose phone sent it; None is anyone at the table


@dataclass(frozen=True)
class Use:
    keyword: str
    start: float
    end: float
    heard: str
    context: str
    certainty: float


@dataclass(frozen=True)
class Evidence:
    keywords: tuple[str, ...]
    uses: tuple[Use, ...] = ()
    near: tuple[Use, ...] = ()
    unknown: tuple[tuple[float, float], ...] = ()
    unchecked: tuple[str, ...] = ()
    advice: str | None = None
    unclear: float = 0.0
    silent: bool = False
    hard: tuple[str, ...] = ()
    rough: bool = False


@dataclass
class SceneHeard:
    evidence: Evidence


@dataclass
class Weighed:
    hard: tuple[str, ...]


@dataclass
class Compared:
    close: tuple[str, ...] | None


@dataclass
class Cued:
    line: str


@dataclass
class Seated:
    seat: int
    phones: int


@dataclass
class Reopened:
    way: Way
    ways: tuple[Way, ...]


@dataclass
class TimeUp: ...


@dataclass
class PrivateWayLost: ...


@dataclass
class Resumed: ...


Event = (
    Action | SceneHeard | Weighed | Compared | Cued | Seated | Reopened
    | TimeUp | PrivateWayLost | Resumed
)  # fmt: skip
_READERS: dict[str, TypeAdapter[Event]] = {k.__name__: TypeAdapter(k) for k in get_args(Event)}


def read(kind: str, data: str) -> Event:
    return _READERS[kind].validate_python(json.loads(data))
