"""What a game of BHASADD remembers."""

from dataclasses import dataclass, replace

from voicedealer.records.format1.events import Evidence
from voicedealer.records.format1.state import Base


@dataclass(frozen=True)
class Drama:
    text: str
    characters: tuple[str, str]


@dataclass(frozen=True)
class Keyword:
    text: str
    heard_as: tuple[str, ...] = ()
    say_as: str = ""
    hard: bool = False


@dataclass(frozen=True)
class Twist:
    text: str


@dataclass(frozen=True)
class Piles:
    dramas: tuple[Drama, ...]
    keywords: tuple[Keyword, ...]
    twists: tuple[Twist, ...]


@dataclass(frozen=True)
class Settings:
    scenes: int | None
    strict: bool
    tutorial: bool
    judging: bool
    scene_seconds: float
    pace: float | None
    own_cards: bool


@dataclass(frozen=True, order=True)
class Turn:
    team: int
    bonus: bool


@dataclass(frozen=True)
class Chance:
    turn: Turn
    words: tuple[str, ...]
    right: int
    dealer_said: int | None


@dataclass(frozen=True)
class Round:
    playing: int
    opponents: tuple[int, ...]
    twister: int
    cycle: int
    drama: Drama | None = None
    twist: Twist | None = None
    keywords: tuple[Keyword, ...] = ()
    deals: int = 0
    skipped: bool = False
    spell_out: bool = False
    twist_seen: bool = False
    own_twist: bool = False
    twist_called: bool = False
    acted: bool = False
    evidence: Evidence | None = None
    starter: int | None = None
    chances: tuple[Chance, ...] = ()
    ended_turns: frozenset[Turn] = frozenset()
    draft: tuple[str, ...] = ()
    drafts: int = 0
    slips: int = 0
    kept: bool | None = None
    each_said: bool | None = None
    missed: frozenset[str] = frozenset()
    disputed: str | None = None
    objections: int = 0
    room_asked: bool = False
    bonus_open: bool = False
    winner: int | None = None
    revealed: bool = False
    forfeits: bool = False
    flipped: frozenset[int] = frozenset()
    added: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class State(Base[Round]):
    settings: Settings
    piles: Piles

    @property
    def judged(self) -> int | None:
        """Which round an overrule is about: the last one that was acted."""
        return next((n for n in reversed(range(len(self.rounds))) if self.rounds[n].acted), None)

    def rewound(self, later: "State") -> "State":
        return replace(self, piles=later.piles)
