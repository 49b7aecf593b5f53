"""What happened in a saved game, as its records tell it. It holds no secret."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from voicedealer.text import printable


@dataclass(frozen=True)
class Standing:
    name: str
    points: int
    corrected_by: int  # the part of them that people gave or took directly
    left: bool

    @property
    def remark(self) -> str:
        corrected = f"{self.corrected_by:+} by your call" if self.corrected_by else ""
        remark = ", ".join(filter(None, (corrected, "left the game" if self.left else "")))
        return remark and f" ({remark})"


class Summary(NamedTuple):
    id: int
    game: str
    title: str
    status: str  # playing, finished, abandoned or damaged
    started: datetime | None = None
    scores: tuple[Standing, ...] = ()  # the highest first

    @property
    def heading(self) -> str:
        when = f", {self.started:%Y-%m-%d %H:%M}" if self.started else ""
        status = "unfinished" if self.status == "playing" else self.status
        return printable(f"Game {self.id}: {self.title}{when}, {status}")

    @property
    def line(self) -> str:
        scores = ", ".join(f"{s.name} {s.points}" for s in self.scores if not s.left)
        return printable(f"{self.heading}. {scores}.") if scores else f"{self.heading}."


class Round(NamedTuple):
    number: int
    heading: str
    revealed: bool
    lines: Sequence[str]
    facts: Mapping[str, object]


class Account(NamedTuple):
    summary: Summary
    rounds: tuple[Round, ...]
