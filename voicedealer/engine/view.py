"""What each viewer may see. Nothing of a game reaches a page except through here."""

from collections.abc import Collection
from dataclasses import replace

from voicedealer.engine.actions import Verb
from voicedealer.engine.game import Game
from voicedealer.engine.rules import Board, Hand, Rules
from voicedealer.engine.state import OVER, S


def public(game: Game[S]) -> Board:
    state, stage = game.state, game.stage
    secret = game.huddle.needed(stage)
    leaders = [seat for seat in state.roster.leaders(state.scores) if state.scores[seat] > 0]
    return {
        "game": game.rules.name,
        "phase": state.phase,
        "round": len(state.rounds),
        "revealed": sum(round.revealed for round in state.rounds),
        "overrules": state.overrules,
        "hold": game.hold,
        "over": game.finished,
        "winners": leaders if stage.podium else None,
        "names": state.names,
        "present": state.roster.present,
        "scores": state.scores,
        "joinable": "join" in game.verbs,
        "undecided": game.undecided if game.agreed else (),
        "speaker": stage.speaker,
        "huddle": secret and {"seat": secret.seat, "open": game.huddle.open},
        "ways": game.huddle.ways,
        "board": game.rules.board(state) if state.rounds else {},
    }


def hand(game: Game[S], seat: int, barred: Collection[str] = ()) -> Hand | None:
    """None while it holds a secret that this viewer is barred from."""
    held = Hand() if game.finished else _hand(game, game.state, seat)
    return None if held.cards and not held.marks.isdisjoint(barred) else held


def dealt_so_far(game: Game[S], seat: int) -> frozenset[str]:
    """What a newcomer to the seat is barred from: its secrets, and any that undo brings back."""
    states, recent = [*(reach(game.state) for reach in game.undone), game.state], game.state.rounds
    for reach in reversed(game.past):
        if len(states[-1].rounds) < len(recent) - 1:
            break
        states.append(reach(states[-1]))
    held = (_hand(game, state, seat) for state in states if len(state.rounds) >= len(recent))
    return frozenset(mark for each in held for mark in each.marks)


def verbs(game: Game[S], seat: int | None, *, barred: bool) -> tuple[Verb, ...]:
    """A device that can't see a secret can't ask for it, or say that it has it."""
    stage, legal = game.stage, game.verbs_for(seat)
    if barred and stage.secret and seat in (None, stage.secret.seat) and not game.hold:
        return tuple(v for v in legal if stage.owners(v) is None and v not in ("ready", "spell"))
    return legal


def _hand(game: Game[S], state: S, seat: int) -> Hand:
    held = game.rules.hand(state, seat) if state.rounds and not state.round.revealed else Hand()
    return replace(held, marks=frozenset(f"{seat} {mark}" for mark in held.marks))


def recap(rules: Rules[S], state: S, index: int) -> Board | None:
    """What the room saw at the end of that round. One that was never revealed stays secret."""
    if not state.rounds[index].revealed:
        return None
    then = replace(state, rounds=state.rounds[: index + 1], phase=OVER)
    room = {"names": state.names, "present": state.roster.present, "scores": then.scores}
    return room | {"phase": OVER, "board": rules.board(then)}
