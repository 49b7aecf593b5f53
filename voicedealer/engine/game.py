"""A game at a table: one game's rules and state, with its history and its private huddle."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Generic, TypeVar

from voicedealer.engine import huddle
from voicedealer.engine.actions import Action, Expecting, Verb
from voicedealer.engine.effects import Effect, Say, say
from voicedealer.engine.events import Event
from voicedealer.engine.huddle import Huddle
from voicedealer.engine.stage import Stage

S = TypeVar("S")

ALWAYS = (
    Verb.REPEAT,
    Verb.TIME_LEFT,
    Verb.SCORE,
    Verb.HELP,
    Verb.UNDO,
    Verb.REDO,
    Verb.TALK,
    Verb.DEAL_BY,
    Verb.END_GAME,
)


@dataclass(frozen=True)
class Rules(Generic[S]):
    name: str
    begin: Callable[[S], tuple[S, list[Effect]]]
    step: Callable[[S, Event], tuple[S, list[Effect]]]
    stage: Callable[[S, Collection[int]], Stage]  # given the seats that have phones
    rewind: Callable[[S, S], S]  # an earlier state, less the cards that a later one has seen


class Hold(StrEnum):
    """Why the clock is stopped, and the line that says so."""

    PAUSED = "paused"
    OVERRULING = "overruling"
    ENDING = "confirm_end"
    REOPENED = "offer_resume"


@dataclass(frozen=True)
class Game(Generic[S]):
    rules: Rules[S]
    state: S
    huddle: Huddle
    brief: bool = False
    past: tuple[S, ...] = ()
    undone: tuple[S, ...] = ()
    hold: Hold | None = None
    held_before: Hold | None = None  # where "no" to ending the game goes back to
    said: tuple[Say, ...] = ()
    slips: int = 0  # mishearings in a row
    undid: bool = False  # people came back to this step, so silence does not take them on again
    declined: bool = False  # people would rather start a new game than resume this one

    @cached_property
    def stage(self) -> Stage:
        stage = self.rules.stage(self.state, self.huddle.phones)
        if self.undid and stage.clock and not stage.clock.contest:
            stage = replace(stage, clock=None, prompt=(*stage.prompt, say("untimed")))
        return stage

    @property
    def asking(self) -> bool:
        return self.hold in (Hold.ENDING, Hold.REOPENED)

    @property
    def over(self) -> bool:
        return self.declined or self.stage.over

    @cached_property
    def verbs(self) -> tuple[Verb, ...]:
        """What works at the table just now, the likeliest first."""
        return self._with(huddle.moves(self.huddle, self.stage))

    def verbs_for(self, seat: int | None) -> tuple[Verb, ...]:
        """What works from that seat's own phone."""
        if seat is None:
            return self.verbs
        moves = self.stage.moves.items()
        return self._with(tuple(verb for verb, owners in moves if owners is None or seat in owners))

    @cached_property
    def expecting(self) -> Expecting:
        answers = huddle.answers(self.huddle, self.stage)
        if self.hold:
            answers = {Verb.YES, Verb.NO, Verb.NEW_GAME} if self.asking else set()
        if self.hold is Hold.OVERRULING:
            answers = {Verb.RESUME}
        return Expecting(
            commands=frozenset(self.verbs),
            answers=frozenset(answers & set(self.verbs)),
            names=self.stage.roster.names,
            in_scene=self.stage.in_scene and not self.hold,
            wary=bool(self.huddle.needed(self.stage)) and not self.huddle.open,
        )

    def _with(self, moves: tuple[Verb, ...]) -> tuple[Verb, ...]:
        overrules = (Verb.OVERRULE, *self.stage.overrules) if self.stage.overrules else ()
        if self.over:
            return ()
        if self.hold is Hold.ENDING:
            return (Verb.YES, Verb.NO, Verb.REPEAT, Verb.HELP)
        if self.hold is Hold.REOPENED:
            return (Verb.YES, Verb.NO, Verb.RESUME, Verb.NEW_GAME, Verb.REPEAT, Verb.HELP)
        if self.hold:
            return (Verb.RESUME, Verb.READY, *overrules, *ALWAYS)
        return tuple(dict.fromkeys((*moves, *overrules, Verb.PAUSE, *ALWAYS)))


Step = tuple[Game[S], list[Effect]]


def begin(rules: Rules[S], state: S, huddle: Huddle, *, brief: bool = False) -> Step[S]:
    state, effects = rules.begin(state)
    return arrive(Game(rules, state, huddle, brief), None, effects)


def play(game: Game[S], event: Event, *, prompt: bool = False) -> Step[S]:
    """Put an event through the game's own rules, keeping the step for undo."""
    before = game.stage
    state, effects = game.rules.step(game.state, event)
    if state != game.state:
        # A mishearing is nobody's step, so undo passes over it.
        slip = isinstance(event, Action) and event.verb is Verb.MISHEARD
        past = (*game.past, game.state) if before.resting and not slip else game.past
        game = replace(
            game, state=state, past=past, undone=game.undone if slip else (), undid=False
        )
    return arrive(game, None if prompt else before, effects)


def arrive(game: Game[S], before: Stage | None, effects: list[Effect]) -> Step[S]:
    """Add what a new step says, and keep the public lines for "repeat"."""
    stage = game.stage
    after, first, last = huddle.follow(game.huddle, before, stage)
    if not game.hold and (before is None or before.key != stage.key):
        effects = [*effects, *stage.prompt, *huddle.gather(after, stage)]
    said = tuple(effect for effect in effects if isinstance(effect, Say))
    return replace(game, huddle=after, said=said or game.said), [*first, *effects, *last]


def apology(slips: int, first: Say, offer: Say) -> Say:
    """Ask again once, offer other ways once, and then only sound a note: the Dealer never loops."""
    return {1: first, 2: offer}.get(slips, say("still_puzzled"))
