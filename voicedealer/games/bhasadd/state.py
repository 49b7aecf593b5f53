"""Everything that a game of BHASADD remembers."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from voicedealer.engine.cards import Drama, Keyword, Twist
from voicedealer.engine.effects import Effect
from voicedealer.engine.evidence import Evidence
from voicedealer.engine.state import Record

MIN_TEAMS, MAX_TEAMS = 2, 25
MAX_SCENES = 20


class Phase(StrEnum):
    TEAMS = auto()
    SETUP = auto()
    TUTORIAL = auto()
    DEAL = auto()
    WHICH_CARD = auto()
    PREP = auto()
    RECALL = auto()  # the actors asked for their cards again
    PEEK = auto()  # the opponents are getting their Twist
    READ_DRAMA = auto()  # people read it from their own card
    SCENE = auto()
    INTERRUPTED = auto()  # the program stopped in the middle of the scene
    CLAIM = auto()
    GUESSING = auto()
    READ_BACK = auto()
    TALLYING = auto()
    ASK_KEPT = auto()
    ASK_EACH = auto()
    OBJECTIONS = auto()
    WHICH_DUTY = auto()
    CONCEDE = auto()
    HANDS = auto()
    VERDICT = auto()  # the moment to overrule
    AUDIT = auto()
    RESULT = auto()  # the winner is named, and can still be overruled
    OVER = auto()


class Duty(StrEnum):
    """What the Playing Team must not miss."""

    KEYWORDS = auto()
    CHARACTERS = auto()
    TWIST = auto()


@dataclass(frozen=True)
class Settings:
    scenes: int | None = None  # for each team; None leaves it to the house rule
    strict: bool = False
    tutorial: bool = True
    judging: bool = True  # off after "just keep time"
    scene_seconds: float = 90
    pace: float | None = 1  # every timer is multiplied by this; None turns them off
    own_cards: bool = False  # people hold the printed cards, and tell the Dealer their keywords


@dataclass(frozen=True)
class Piles:
    """Each pile in the order that it is drawn. A drawn card goes to the bottom."""

    dramas: tuple[Drama, ...]
    keywords: tuple[Keyword, ...]
    twists: tuple[Twist, ...]


@dataclass(frozen=True)
class Turn:
    team: int
    bonus: bool = False


@dataclass(frozen=True)
class Chance:
    turn: Turn
    words: tuple[str, ...]  # empty when people judged it themselves
    right: int
    dealer_said: int | None  # the Dealer's own count, kept beside an overrule


@dataclass(frozen=True)
class Round:
    playing: int
    opponents: tuple[int, ...]  # in seat order after the Playing Team
    twister: int  # the opponents who drew the Twist
    cycle: int  # how many times the turn has gone round the table
    drama: Drama | None = None  # None when people hold the printed card
    twist: Twist | None = None
    keywords: tuple[Keyword, ...] = ()

    deals: int = 0
    skipped: bool = False
    spell_out: bool = False  # the actors called their cards back to have them spelled
    twist_seen: bool = False
    own_twist: bool = False
    twist_called: bool = False
    acted: bool = False
    evidence: Evidence | None = None

    starter: int | None = None
    chances: tuple[Chance, ...] = ()
    ended_turns: frozenset[Turn] = frozenset()  # passed, or out of time
    draft: tuple[str, ...] = ()  # the guess being put together or read back
    drafts: int = 0
    slips: int = 0

    kept: bool | None = None  # the people's word on the keyword rule
    each_said: bool | None = None  # asked in strict games only
    missed: frozenset[Duty] = frozenset()  # characters and Twist
    disputed: Duty | None = None
    objections: int = 0
    room_asked: bool = False
    bonus_open: bool = False
    winner: int | None = None  # the people's word on the round

    revealed: bool = False
    forfeits: bool = False  # settled at the reveal
    flipped: frozenset[int] = frozenset()  # audit numbers: uses struck, near misses accepted
    added: tuple[str, ...] = ()  # uses that the Dealer did not hear at all


@dataclass(frozen=True, kw_only=True)
class State(Record[Round, Phase]):
    settings: Settings
    piles: Piles
    phase: Phase = Phase.TEAMS

    @property
    def judged(self) -> int | None:
        """Which round an overrule is about: the last one that was acted."""
        return max((n for n, round in enumerate(self.rounds) if round.acted), default=None)

    def rewound(self, later: "State") -> "State":
        return replace(self, piles=later.piles)


Step = tuple[State, list[Effect]]
