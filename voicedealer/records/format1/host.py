"""Which events of a log took effect, and the steps that undo and redo remember."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Protocol

from voicedealer.records.format1 import events
from voicedealer.records.format1.events import Action, Event, Verb, Way
from voicedealer.records.format1.state import Secret

_Hold = Literal["pause", "overrule", "end_game", "reopened"] | None
_FLEETING = ("scene", "comparing")  # undo never comes back to these phases


class Rules(Protocol):
    """A game's `rules` module."""

    def begin(self, state: Any) -> Any: ...
    def step(self, state: Any, event: Event) -> Any: ...
    def moves(self, state: Any) -> Collection[Verb]: ...
    def overrules(self, state: Any) -> Collection[Verb]: ...
    def owners(self, state: Any, verb: Verb) -> Collection[int] | None: ...
    def speaker(self, state: Any, phones: Collection[int]) -> int | None: ...
    def secret(self, state: Any, phones: Collection[int]) -> Secret | None: ...
    def scores(self, state: Any) -> list[int]: ...


@dataclass
class Huddle:
    way: Way
    ways: tuple[Way, ...]
    phones: dict[int, int] = field(default_factory=dict)
    bypassed: object = None  # the key of a secret asked for at the table, though it is on a phone
    open: bool = False


class Game:
    def __init__(self, rules: Rules, state: Any, huddle: Huddle) -> None:
        self.rules, self.state, self.huddle = rules, state, huddle
        self.past: list[Any] = []
        self.undone: list[Any] = []
        self.undid = False
        self.touched = False  # an Action has changed the state
        self._declined = False
        self._hold: _Hold = None
        self._held_before: _Hold = None

    def step(self, event: Event) -> None:
        huddle = self.huddle
        told = self._needed() if huddle.open else None
        match event:
            case _ if self.state.phase == "over":
                return
            case events.Reopened(way, ways):
                self.huddle, self._hold, self._declined = Huddle(way, ways), "reopened", False
            case _ if self._declined:
                return
            case Action():
                seats = (None, *range(len(self.state.roster.names)))
                if event.seat in seats and event.by in seats:
                    self._act(event)
            case events.TimeUp() | events.Cued() if self._hold:
                return
            case events.PrivateWayLost():
                huddle.open &= huddle.way == "screen"
            case events.Seated(seat, count):
                phones = {s: n for s, n in {**huddle.phones, seat: count}.items() if n}
                if told and told.seat == seat and phones != huddle.phones:
                    huddle.open = False
                huddle.phones = phones
            case events.SceneHeard() | events.Weighed():
                self._tell_every_step(event)
            case _:
                self._play(event)
        if told and told != self._needed():
            huddle.open = False

    def _needed(self) -> Secret | None:
        """The secret that the table must huddle for, since its seat has no phone."""
        huddle = self.huddle
        secret = self.rules.secret(self.state, huddle.phones)
        on_phone = secret and secret.seat in huddle.phones and secret.key != huddle.bypassed
        return None if on_phone else secret

    def _act(self, action: Action) -> None:
        rules, state, huddle, hold = self.rules, self.state, self.huddle, self._hold
        match hold, action.verb:
            case "reopened", "yes" | "resume":
                self._hold, self.undone = None, []
                self._tell_every_step(events.Resumed())
            case "reopened", "no" | "new_game":
                self._declined = True
            case "end_game", "yes":
                self._hold = None
                self._play(Action("end_game"))
            case "end_game", "no":
                self._hold = self._held_before
            case "reopened" | "end_game", _:
                pass
            case None, "ready" if action.by is None and not huddle.open and self._needed():
                huddle.open = True
            case None, verb if verb in rules.moves(state):
                self._move(action)
            case _, verb if verb in rules.overrules(state):
                self._hold = None if hold == "overrule" else hold
                self._play(action)
            case _, "resume" | "ready":
                self._hold = None
            case None, "pause":
                self._hold, huddle.open = "pause", False
            case _, "overrule" if rules.overrules(state):
                self._hold, huddle.open = "overrule", False
            case _, "end_game":
                self._hold, self._held_before, huddle.open = "end_game", hold, False
            case _, "undo" | "redo" if hold or state.phase != "scene":
                self._undo(back=action.verb == "undo")
            case _, "deal_by" if action.choice in huddle.ways:
                secret = rules.secret(state, huddle.phones)
                huddle.bypassed = secret.key if secret and action.by is None else None
                huddle.way, huddle.open = action.choice, False

    def _move(self, action: Action) -> None:
        # Anyone may say "repeat", even where it is also one team's move.
        owners = None if action.verb == "repeat" else self.rules.owners(self.state, action.verb)
        if action.by is None:
            if owners is None or self.huddle.open or not self._needed():
                self._play(replace(action, by=self.rules.speaker(self.state, self.huddle.phones)))
        elif owners is None or action.by in owners:
            for_oneself = action.verb in ("claim", "vote")
            self._play(replace(action, seat=action.by) if for_oneself else action)

    def _play(self, event: Event) -> None:
        state = self.rules.step(self.state, event)
        if state == self.state:
            return
        verb = event.verb if isinstance(event, Action) else None
        if verb != "misheard":  # nobody's step, so undo passes over it
            self.past += [] if self.state.phase in _FLEETING else [self.state]
            self.undone = []
        self.state, self.undid = state, False
        self.touched |= verb is not None

    def _tell_every_step(self, event: Event) -> None:
        """For news that must still hold after an undo or a redo."""
        step = self.rules.step
        self.past = [step(state, event) for state in self.past]
        self.undone = [step(state, event) for state in self.undone]
        self.state = step(self.state, event)

    def _undo(self, *, back: bool) -> None:
        state = self.state
        if not (self.past if back else self.undone):
            return
        if back:
            self.undone = [] if state.phase in _FLEETING else [*self.undone, state]
            self.state = self.past.pop().rewound(state)
        else:
            self.past.append(state)
            self.state = self.undone.pop()
        self._hold, self.huddle.open, self.undid = None, False, back
