"""What both games remember."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, Self, TypeVar

from voicedealer.records.format1.events import Action
from voicedealer.records.format1.roster import Roster

R = TypeVar("R")


class Secret(NamedTuple):
    key: object
    seat: int


@dataclass(frozen=True, kw_only=True)
class Base(Generic[R]):
    roster: Roster
    phase: str
    lesson: int
    rounds: tuple[R, ...]
    corrections: tuple[tuple[int, int], ...]  # seat, and points given or taken by people
    overrules: int
    settings: Any

    @property
    def round(self) -> R:
        return self.rounds[-1]

    def at(self, phase: str) -> Self:
        return replace(self, phase=phase)

    def amend(self, index: int = -1, /, **changes: Any) -> Self:
        rounds: list[Any] = list(self.rounds)
        rounds[index] = replace(rounds[index], **changes)
        return replace(self, rounds=tuple(rounds))

    def configure(self, **changes: Any) -> Self:
        return replace(self, settings=replace(self.settings, **changes))

    def overruled(self) -> Self:
        return replace(self, overrules=self.overrules + 1)

    def totals(self, earned: Iterable[tuple[int, int]]) -> list[int]:
        totals = [0] * len(self.roster.names)
        for seat, points in (*earned, *self.corrections):
            totals[seat] += points
        return totals

    def set_score(self, scores: list[int], action: Action) -> Self:
        if action.seat is None or action.number is None:
            return self
        change = (action.seat, action.number - scores[action.seat])
        return replace(self, corrections=(*self.corrections, change)).overruled()

    def set_pace(self, action: Action) -> Self:
        times = {"off": 0, "on": 1}.get(action.choice or "", action.number)
        return self.configure(pace=times or None) if times in range(6) else self
