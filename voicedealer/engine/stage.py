"""Where a game stands, in terms that the table can act on without knowing which game it is."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field

from voicedealer.engine.actions import Verb
from voicedealer.engine.cards import Keyword
from voicedealer.engine.effects import Say
from voicedealer.engine.roster import Roster


@dataclass(frozen=True)
class Cue:
    at: float
    call: Say


@dataclass(frozen=True)
class Clock:
    """It starts once the Dealer is quiet, and stops again while the Dealer talks."""

    key: Hashable  # a clock that comes back under the same key carries on where it stopped
    seconds: float
    cues: tuple[Cue, ...] = ()
    grace: float = 0  # how long after the end a sentence begun in time may run on
    at_least: float = 0  # it never starts again with less than this left
    contest: bool = False  # players race it; any other clock only moves the game along
    relentless: bool = False  # once started, it runs through the Dealer's talk


@dataclass(frozen=True)
class Secret:
    """Something that one seat must get privately before the game goes on."""

    key: Hashable
    seat: int
    what: Say  # public: "your cards"
    lines: tuple[Say, ...]
    spelling: tuple[Say, ...] = ()
    writing: Verb | None = None  # what they type is a secret of their own, sent with this verb


@dataclass(frozen=True)
class Stage:
    key: Hashable  # a new key is a new step, and its prompt is said
    roster: Roster
    scores: tuple[int, ...]
    prompt: tuple[Say, ...] = ()
    again: tuple[Say, ...] = ()  # what "repeat" says, if not the last thing said
    # Each move, and the seats whose phones may make it; None is any. The table may make them all.
    moves: Mapping[Verb, Collection[int] | None] = field(default_factory=dict)
    speaker: int | None = None  # whom the Dealer takes a voice or a key at the table to be
    answers: frozenset[Verb] = frozenset()  # the moves that need no "Dealer"
    overrules: tuple[Verb, ...] = ()  # these work during a pause too
    clock: Clock | None = None
    secret: Secret | None = None
    in_scene: bool = False
    listen_for: tuple[Keyword, ...] = ()
    resting: bool = True  # undo may come back here
    over: bool = False
