"""What a game of Beyond Balderdash remembers."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from voicedealer.records.format1.state import Base

Category = Literal["words", "people", "initials", "movies", "dates"]  # in the order of the die


@dataclass(frozen=True)
class Prompt:
    category: Category
    text: str
    answer: str
    source: str
    say_as: str


@dataclass(frozen=True)
class Settings:
    top: int
    die: bool
    all_play: bool
    paper: bool
    tutorial: bool
    pace: float | None


@dataclass(frozen=True)
class Answer:
    text: str = ""
    authors: tuple[int, ...] = ()
    true: bool = False


@dataclass(frozen=True)
class Round:
    turn: int
    leader: int | None
    stood_down: int | None = None
    prompt: Prompt | None = None
    bluffs: dict[int, str] = field(default_factory=dict)
    drafts: dict[int, str] = field(default_factory=dict)
    no_bluff: frozenset[int] = frozenset()
    compared: bool = False
    close: frozenset[int] = frozenset()
    answers: tuple[Answer, ...] = ()
    votes: dict[int, int] = field(default_factory=dict)
    no_vote: frozenset[int] = frozenset()
    thrown: bool = False
    revealed: bool = False

    def voters_for(self, number: int) -> list[int]:
        return [s for s, n in sorted(self.votes.items()) if n == number and s not in self.close]

    def earned(self) -> Iterator[tuple[int, int, str]]:
        """Each seat's points, and the reason. There are none before the reveal."""
        if not self.revealed:
            return
        yield from ((seat, 3, "close") for seat in sorted(self.close))
        for number, answer in enumerate(self.answers if len(self.close) < 2 else (), 1):
            voters = self.voters_for(number)
            for voter in voters:
                if answer.true:
                    yield voter, 2, "found_truth"
                unpaid = {voter, *self.close}
                yield from ((seat, 1, "fooled") for seat in answer.authors if seat not in unpaid)
            if answer.true and not voters and not self.no_vote and self.leader is not None:
                yield self.leader, 3, "truth_unfound"


@dataclass(frozen=True, kw_only=True)
class State(Base[Round]):
    settings: Settings
    prompts: tuple[Prompt, ...]
    seed: int

    def rewound(self, later: "State") -> "State":
        return replace(self, prompts=later.prompts)

    def dice(self, purpose: str) -> random.Random:
        return random.Random(repr((self.seed, len(self.rounds), purpose)))

    @property
    def others(self) -> list[int]:
        """Everyone but the leader, going round from the leader's left."""
        out = {self.round.leader, self.round.stood_down, *self.roster.gone}
        return [s for s in (*self.roster.after(self.round.turn), self.round.turn) if s not in out]

    @property
    def awaited(self) -> list[int]:
        """Those who have yet to write, or to vote."""
        round = self.round
        if self.phase in ("bluffing", "writing"):
            return [s for s in self.others if s not in round.bluffs and s not in round.no_bluff]
        done = {*round.close, *round.votes, *round.no_vote}
        return [seat for seat in self.others if seat not in done and self.phase == "voting"]
