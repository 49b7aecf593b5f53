"""What every game remembers: who plays, the rounds so far, and the points that people changed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from voicedealer.engine.actions import Action
from voicedealer.engine.effects import Effect, Say, say
from voicedealer.engine.roster import Roster, scoreboard

R = TypeVar("R")
P = TypeVar("P")

SLOWEST_PACE = 5


@dataclass(frozen=True, kw_only=True)
class Record(Generic[R, P]):
    roster: Roster
    phase: P
    lesson: int = 0
    rounds: tuple[R, ...] = ()
    corrections: tuple[tuple[int, int], ...] = ()  # seat, and points given or taken by people
    overrules: int = 0
    settings: Any  # each game has its own, with a `pace`

    @property
    def names(self) -> tuple[str, ...]:
        return self.roster.names

    @property
    def round(self) -> R:
        return self.rounds[-1]

    def at(self, phase: P) -> Self:
        return replace(self, phase=phase)

    def amend(self, index: int = -1, /, **changes: Any) -> Self:
        """Change one round, by default the present one."""
        rounds: list[Any] = list(self.rounds)
        rounds[index] = replace(rounds[index], **changes)
        return replace(self, rounds=tuple(rounds))

    def totals(self, earned: Iterable[tuple[int, int]]) -> tuple[int, ...]:
        totals = [0] * len(self.names)
        for seat, points in (*earned, *self.corrections):
            totals[seat] += points
        return tuple(totals)

    def set_score(self, scores: tuple[int, ...], action: Action) -> tuple[Self, list[Effect]]:
        if action.seat is None or action.number is None:
            return self, [say("pardon")]
        change = (action.seat, action.number - scores[action.seat])
        after = (*scores[: action.seat], action.number, *scores[action.seat + 1 :])
        state = replace(self, corrections=(*self.corrections, change), overrules=self.overrules + 1)
        return state, [scoreboard(self.roster, after)]

    def set_pace(self, action: Action) -> tuple[Self, list[Effect]]:
        times = {"off": 0, "on": 1}.get(action.choice or "", action.number)
        if times is None or not 0 <= times <= SLOWEST_PACE:
            return self, [say("timers_range", most=SLOWEST_PACE)]
        state = replace(self, settings=replace(self.settings, pace=times or None))
        line = {0: "timers_off", 1: "timers_usual"}.get(times, "timers_longer")
        return state, [say(line, times=times)]

    def how_to_go_on(self, step_is_timed: bool) -> list[Say]:
        return [say("untimed")] if step_is_timed and self.settings.pace is None else []
