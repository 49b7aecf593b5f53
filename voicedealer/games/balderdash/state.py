"""Everything that a game of Beyond Balderdash remembers."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from voicedealer.engine.cards import Prompt
from voicedealer.engine.effects import Effect
from voicedealer.engine.state import Record

MIN_PLAYERS, MAX_PLAYERS = 3, 12
LONGEST_BLUFF = 200


class Phase(StrEnum):
    PLAYERS = auto()
    SETUP = auto()
    TUTORIAL = auto()
    CATEGORY = auto()
    BLUFFING = auto()
    COMPARING = auto()
    CHECK = auto()  # the leader goes over the bluffs
    VOTING = auto()
    SCORED = auto()  # the moment to overrule
    OVER = auto()
    # On paper
    TRUTH = auto()
    WRITING = auto()
    READING = auto()
    WHICH_TRUTH = auto()
    WHO_WROTE = auto()


@dataclass(frozen=True)
class Settings:
    top: int = 20
    die: bool = False  # the die picks the category
    all_play: bool = False
    paper: bool = False
    tutorial: bool = True
    pace: float | None = 1


@dataclass(frozen=True)
class Answer:
    """One numbered answer of the reading. On paper its text is empty, and the rest is told late."""

    text: str = ""
    authors: tuple[int, ...] = ()
    true: bool = False


@dataclass(frozen=True)
class Round:
    turn: int  # whose turn it is to lead
    leader: int | None  # None while the Dealer leads
    stood_down: int | None = None  # a leader whom the Dealer replaced, and who may know the truth
    prompt: Prompt | None = None

    bluffs: Mapping[int, str] = field(default_factory=dict)
    drafts: Mapping[int, str] = field(default_factory=dict)  # written, and not yet handed in
    no_bluff: frozenset[int] = frozenset()  # the table went on without these
    compared: bool = False  # the Dealer could judge meaning
    close: frozenset[int] = frozenset()

    answers: tuple[Answer, ...] = ()
    votes: Mapping[int, int] = field(default_factory=dict)  # voter to answer, counted from 1
    no_vote: frozenset[int] = frozenset()

    thrown: bool = False
    revealed: bool = False


@dataclass(frozen=True, kw_only=True)
class State(Record[Round, Phase]):
    settings: Settings
    prompts: tuple[Prompt, ...]  # in the order drawn; a drawn one goes to the bottom
    seed: int
    phase: Phase = Phase.PLAYERS

    def rewound(self, later: "State") -> "State":
        return replace(self, prompts=later.prompts)

    def dice(self, *purpose: object) -> random.Random:
        """Seeded by what it is for, so that a game replays and an undo can't fish for luck."""
        return random.Random(repr((self.seed, len(self.rounds), *purpose)))

    @property
    def prompt(self) -> Prompt:
        assert self.round.prompt, "only asked once the card is drawn"
        return self.round.prompt

    @property
    def others(self) -> tuple[int, ...]:
        """Everyone but the leader, going round from the leader's left."""
        order = (*self.roster.after(self.round.turn), self.round.turn)
        out = {self.round.leader, self.round.stood_down, *self.roster.gone}
        return tuple(seat for seat in order if seat not in out)

    @property
    def writing(self) -> tuple[int, ...]:
        round = self.round
        return tuple(s for s in self.others if s not in round.bluffs and s not in round.no_bluff)

    @property
    def voting(self) -> tuple[int, ...]:
        round = self.round
        done = {*round.close, *round.votes, *round.no_vote}
        return tuple(seat for seat in self.others if seat not in done)


Step = tuple[State, list[Effect]]
