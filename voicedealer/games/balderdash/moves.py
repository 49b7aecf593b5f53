"""Every legal move, phase by phase, to be read against the rulebook."""

from collections.abc import Callable
from typing import Any

from voicedealer.engine.actions import Action, Verb
from voicedealer.engine.events import Compared, Event, Resumed, TimeUp
from voicedealer.games.balderdash import absence, bluffing, drawing, scoring, setup, voting
from voicedealer.games.balderdash.state import Phase, State, Step

Move = Callable[[State, Any], Step]

_CLOSE: dict[Verb, Move] = dict.fromkeys((Verb.CLOSE, Verb.NOT_CLOSE), bluffing.rule_close)
_WAITING: dict[Verb, Move] = {Verb.GO_WITHOUT: absence.go_without}

MOVES: dict[Phase, dict[Verb, Move]] = {
    Phase.PLAYERS: {
        Verb.SET_TEAMS: setup.set_players,
        Verb.NUMBER: setup.set_players,
        Verb.READY: setup.close_list,
    },
    Phase.SETUP: {
        Verb.YES: setup.teach,
        **dict.fromkeys((Verb.NO, Verb.READY, Verb.SKIP), setup.opening_roll),
    },
    Phase.TUTORIAL: {Verb.SKIP: setup.opening_roll, Verb.READY: setup.next_lesson},
    Phase.CATEGORY: {
        Verb.CATEGORY: drawing.choose,
        Verb.NUMBER: drawing.choose,
        Verb.ROLL: drawing.roll,
        **_WAITING,
    },
    Phase.BLUFFING: {
        Verb.BLUFF: bluffing.write,
        Verb.READY: bluffing.hand_in,
        Verb.SPELL: drawing.spell,
        **_WAITING,
    },
    Phase.CHECK: {Verb.READY: bluffing.mix, **_CLOSE, Verb.FIX: bluffing.fix, **_WAITING},
    Phase.VOTING: {Verb.VOTE: voting.vote, Verb.NUMBER: voting.vote, **_WAITING},
    Phase.SCORED: {Verb.READY: drawing.next_round},
    # On paper
    Phase.TRUTH: {Verb.READY: voting.start_writing, **_WAITING},
    Phase.WRITING: {Verb.READY: bluffing.mix, **_CLOSE, Verb.SPELL: drawing.spell, **_WAITING},
    Phase.READING: {Verb.READY: voting.start_voting},
    Phase.WHICH_TRUTH: {Verb.TRUTH_WAS: voting.truth_was, Verb.NUMBER: voting.truth_was},
    Phase.WHO_WROTE: {Verb.WROTE: voting.wrote},
}

TIME_UP: dict[Phase, Move] = {Phase.TUTORIAL: setup.next_lesson, Phase.SCORED: drawing.next_round}


def amendments(state: State) -> dict[Verb, Move]:
    """What changes a judgment or the roster, and does not move the game on."""
    if state.phase in (Phase.COMPARING, Phase.OVER):
        return {}
    allowed: dict[Verb, Move] = {}
    if state.phase is Phase.SCORED:
        allowed |= _CLOSE
        if not state.round.thrown:
            allowed[Verb.VOTE] = voting.vote
        if not state.round.thrown and state.settings.paper:
            allowed |= {Verb.WROTE: voting.wrote, Verb.TRUTH_WAS: voting.truth_was}
    if state.rounds:
        allowed[Verb.SET_SCORE] = lambda state, act: state.set_score(scoring.scores(state), act)
    allowed[Verb.TIMERS] = State.set_pace
    return allowed | dict.fromkeys(absence.roster_verbs(state), absence.change_roster)


def step(state: State, event: Event) -> Step:
    move: Move | None = None
    match event:
        case Action(verb=Verb.END_GAME):
            move = drawing.end_early
        case Action():
            move = (MOVES.get(state.phase, {}) | amendments(state)).get(event.verb)
        case TimeUp():
            move = TIME_UP.get(state.phase)
        case Compared():
            move = bluffing.take_comparison
        case Resumed() if state.phase is Phase.COMPARING:
            move = bluffing.collect
    return move(state, event) if move else (state, [])
