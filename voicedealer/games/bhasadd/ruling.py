"""The ruling on keywords, characters and Twist, and the moment to overrule it."""

from voicedealer.engine.actions import Action
from voicedealer.engine.effects import Say, say
from voicedealer.engine.events import SceneHeard
from voicedealer.engine.evidence import Evidence
from voicedealer.games.bhasadd import audit, dealing, progress, scoring
from voicedealer.games.bhasadd.state import Duty, State, Step


def take_evidence(state: State, event: SceneHeard) -> Step:
    heard = event.evidence
    if _awaits_evidence(state) and heard.keywords == tuple(k.text for k in state.round.keywords):
        state = _tallied(progress.weigh(state, heard))
    return state, []


def resume(state: State, _: object) -> Step:
    """The scene's audio did not outlive the program, so what was not tallied is the table's."""
    if _awaits_evidence(state):
        return take_evidence(state, SceneHeard(Evidence.unheard(state.round.keywords)))
    return state.at("interrupted") if state.phase == "scene" else state, []


def rewind(state: State, later: State) -> State:
    if _awaits_evidence(state) and (same := later.rounds[len(state.rounds) - 1]).evidence:
        return _tallied(state.amend(evidence=same.evidence, call=same.call))
    return state


def _awaits_evidence(state: State) -> bool:
    return bool(state.rounds) and state.round.acted and state.round.evidence is None


def _tallied(state: State) -> State:
    return progress.onward(state) if state.phase == "tallying" else state


def ask_kept(state: State) -> list[Say]:
    return [
        *([say("unsure")] if state.settings.judging else []),
        say("ask_kept", name=state.actors),
    ]


def about(state: State, line: str) -> list[Say]:
    return [say(line, name=state.actors, duty=say(f"duty_{state.round.disputed}"))]


def call_for_objections(state: State) -> list[Say]:
    """The keyword ruling names no word."""
    if state.round.objections:
        return [say("ask_room_again")]
    kept = scoring.keywords_kept(state.round)
    return [say("keywords_kept" if kept else "keywords_missed"), say("ask_room")]


def answer_kept(state: State, action: Action) -> Step:
    return progress.onward(state.amend(kept=action.verb == "yes")), []


def answer_each(state: State, action: Action) -> Step:
    return progress.onward(state.amend(each_said=action.verb == "yes")), []


def object_to(state: State, action: Action) -> Step:
    if action.choice not in (Duty.CHARACTERS, Duty.TWIST):
        return state.at("which_duty"), []
    return state.amend(disputed=Duty(action.choice)).at("concede"), []


def name_duty(state: State, action: Action) -> Step:
    choice = {1: Duty.CHARACTERS, 2: Duty.TWIST}.get(action.number or 0)
    return object_to(state, Action("object", choice=choice))


def dispute(state: State, _: object) -> Step:
    return state.at("hands"), []


def uphold(state: State, _: object) -> Step:
    round = state.round
    state = state.amend(missed=round.missed | {round.disputed}, disputed=None, room_asked=True)
    return progress.onward(state), [say("upheld")]


def dismiss(state: State, _: object) -> Step:
    state = state.amend(disputed=None, objections=state.round.objections + 1)
    return progress.onward(state), [say("dismissed")]


def no_objection(state: State, _: object) -> Step:
    return progress.onward(state.amend(room_asked=True)), []


def verdict(state: State) -> Say:
    round = state.round
    if progress.bonus_due(round):
        duties = tuple(say(f"duty_{duty}") for duty in scoring.faults(round))
        return say("bonus_coming", duties=duties)
    clean = not (scoring.faults(round) or progress.settled(round))
    return say("no_bonus" if clean else "reveal_coming")


def stand(state: State, _: object) -> Step:
    """Nobody overruled: on to the bonus chance, or to the reveal."""
    if progress.bonus_due(state.round):
        return progress.onward(state.amend(bonus_open=True)), []
    forfeits = state.settings.strict and progress.each_keyword_said(state) is False
    state = state.amend(forfeits=forfeits).at("audit")
    state = state.settle([scoring.award(state.round)])
    round = state.round
    # In brief mode the tally that follows is enough to name them.
    line = "reveal_tally" if round.evidence and audit.tallied(round.evidence) else "reveal"
    reveal = say(line, words=dealing.pronounced(round))
    return state, [reveal, *audit.report(state, round), *audit.advice(state)]
