"""One row for each phase, to be read against the rulebook."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from voicedealer.engine import setup as opening
from voicedealer.engine.effects import say
from voicedealer.engine.stage import Moves, Stage
from voicedealer.games.balderdash import absence, bluffing, drawing, scoring, setup, view, voting
from voicedealer.games.balderdash.state import State

_CLOSE: Moves = dict.fromkeys(("close", "not_close"), bluffing.rule_close)
_WAITING: Moves = {"go_without": absence.go_without}
_ANYONES = dict.fromkeys(("go_without", "spell"))


def _led(state: State, *row: Any, **more: Any) -> Stage:
    """A step of the leader's."""
    leader = state.round.leader
    return replace(Stage(*row, **more), who=None if leader is None else [leader], but=_ANYONES)


def _bluffing(state: State) -> Stage:
    answers: Moves = {"bluff": bluffing.write, "ready": bluffing.hand_in}
    # While only phones are awaited, a "ready" in the room is just talk.
    row = Stage(
        [say("bluff_on_phones", names=state.roster.named(state.writing))],
        moves={**answers, "spell": drawing.spell, **_WAITING},
        who=set(state.others) - state.round.no_bluff,
        but=_ANYONES,
        again=[drawing.read(state.prompt)],
    )
    turns = {
        seat: replace(row, prompt=[], answers=answers, secret=view.writers_secret(state, seat))
        for seat in state.writing
    }
    return replace(row, turns=turns)


def _voting(state: State) -> Stage:
    answers: Moves = dict.fromkeys(("vote", "number"), voting.vote)
    row = Stage(
        [say("vote_on_phones", names=state.roster.named(state.voting))],
        moves=answers | _WAITING,
        who=set(state.others) - state.round.close,
        but=_ANYONES,
        again=[drawing.read(state.prompt), *bluffing.reading(state)],
    )
    turns = {
        seat: replace(row, prompt=[say("ask_vote", name=state.names[seat])], answers=answers)
        for seat in state.voting
    }
    return replace(row, turns=turns)


def _scored(state: State) -> Stage:
    row = Stage(
        [say("next_card")], moves={"ready": drawing.next_round}, together={"ready"}, silence=8
    )
    if not scoring.top_reached(state):
        return row
    prompt = [state.roster.champions(state.scores), say("last_call")]
    return replace(
        row, prompt=prompt, detail=state.roster.leaders(state.scores), silence=16, final=True
    )


PHASES: dict[str, Callable[[State], Stage]] = {
    "players": lambda _: Stage(
        [say("ask_players")],
        dict.fromkeys(("set_teams", "number"), setup.set_players),
        {"ready": setup.close_list},
    ),
    **opening.phases(setup.LESSONS, setup.opening_roll, {"set_teams": setup.set_players}),
    "category": lambda s: _led(
        s,
        [drawing.ask_category(s)],
        {"category": drawing.choose, "number": drawing.choose, "roll": drawing.roll},
        _WAITING,
        speaker=s.round.leader,
        detail=s.round.sixes,
    ),
    "bluffing": _bluffing,
    "comparing": lambda _: Stage(resting=False),
    "check": lambda s: _led(
        s,
        answers={"ready": bluffing.mix, **_CLOSE},
        moves={"fix": bluffing.fix, **_WAITING},
        speaker=s.round.leader,
        secret=view.leaders_secret(s),
    ),
    "voting": _voting,
    "scored": _scored,
    # On paper
    "truth": lambda s: _led(
        s,
        answers={"ready": voting.start_writing},
        moves=_WAITING,
        speaker=s.round.leader,
        secret=view.leaders_secret(s),
    ),
    "writing": lambda s: _led(
        s,
        [say("write_on_paper")],
        moves={"ready": bluffing.mix, **_CLOSE, "spell": drawing.spell, **_WAITING},
        again=[drawing.read(s.prompt)],
    ),
    "reading": lambda s: _led(
        s, [say("read_the_slips", count=len(s.round.answers))], moves={"ready": voting.start_voting}
    ),
    "which_truth": lambda s: _led(
        s,
        [say("which_truth", truth=s.prompt.answer)],
        dict.fromkeys(("truth_was", "number"), voting.truth_was),
    ),
    "who_wrote": lambda s: _led(
        s,
        [say("who_wrote", number=voting.unclaimed(s) or 0)],
        {"wrote": voting.wrote},
        detail=voting.unclaimed(s),
    ),
}


def overrules_now(state: State) -> Moves:
    if state.phase == "over":
        return {}
    if state.phase == "comparing":
        return {"join": absence.change_roster}
    allowed: Moves = {}
    if state.phase == "scored":
        allowed |= _CLOSE
        if not state.round.thrown:
            allowed["vote"] = voting.vote
        if not state.round.thrown and state.settings.paper:
            allowed |= dict.fromkeys(("wrote", "also_wrote"), voting.wrote)
            allowed["truth_was"] = voting.truth_was
    if state.rounds:
        allowed["set_score"] = State.set_score
    allowed["timers"] = State.set_pace
    return allowed | dict.fromkeys(("join", "leave", "rename"), absence.change_roster)
