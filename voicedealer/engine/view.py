"""What each viewer may see. Nothing of a game reaches a page except through here."""

from collections.abc import Collection
from typing import Any

from voicedealer.engine.actions import Verb
from voicedealer.engine.game import Game
from voicedealer.engine.hand import Board, Hand
from voicedealer.games.balderdash import view as balderdash
from voicedealer.games.bhasadd import view as bhasadd

_VIEWS: dict[str, Any] = {"bhasadd": bhasadd, "balderdash": balderdash}


def public(game: Game[Any]) -> Board:
    stage = game.stage
    secret = game.huddle.needed(stage)
    return {
        "game": game.rules.name,
        "phase": game.state.phase,
        "round": len(game.state.rounds),
        "hold": game.hold,
        "over": stage.over,
        "names": stage.roster.names,
        "present": stage.roster.present,
        "scores": stage.scores,
        "joinable": Verb.JOIN in game.verbs,
        "speaker": stage.speaker,
        "huddle": secret and {"seat": secret.seat, "open": game.huddle.open},
        "ways": game.huddle.ways,
        "board": _VIEWS[game.rules.name].board(game.state) if game.state.rounds else {},
    }


def hand(game: Game[Any], seat: int, barred: Collection[str] = ()) -> Hand | None:
    """None while it holds a secret that this viewer is barred from."""
    held = _hand(game, game.state, seat)
    return None if held.cards and not held.marks.isdisjoint(barred) else held


def dealt_so_far(game: Game[Any], seat: int) -> frozenset[str]:
    """What a newcomer to the seat is barred from: its secrets, and any that undo brings back."""
    recent = len(game.state.rounds)
    states = (s for s in (*game.past, game.state, *game.undone) if len(s.rounds) >= recent)
    return frozenset(mark for state in states for mark in _hand(game, state, seat).marks)


def verbs(game: Game[Any], seat: int, *, barred: bool) -> tuple[Verb, ...]:
    """A phone that can't see its seat's secret can't say that it has it."""
    stage, legal = game.stage, game.verbs_for(seat)
    if barred and stage.secret and stage.secret.seat == seat and not game.hold:
        return tuple(verb for verb in legal if stage.moves.get(verb) is None)
    return legal


def _hand(game: Game[Any], state: Any, seat: int) -> Hand:
    secret = state.rounds and not state.round.revealed
    return _VIEWS[game.rules.name].hand(state, seat) if secret else Hand()
