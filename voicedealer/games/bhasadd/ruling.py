"""The ruling on keywords, characters and Twist, and the moment to overrule it."""

from voicedealer.engine.actions import Action, Verb
from voicedealer.engine.effects import Say, say
from voicedealer.engine.events import SceneHeard
from voicedealer.games.bhasadd import audit, dealing, guessing, progress, scoring
from voicedealer.games.bhasadd.state import Duty, Phase, State, Step


def take_evidence(state: State, event: SceneHeard) -> Step:
    if not state.rounds or not state.round.acted or state.round.evidence is not None:
        return state, []
    if event.evidence.keywords != tuple(keyword.text for keyword in state.round.keywords):
        return state, []
    state = state.amend(evidence=event.evidence)
    return progress.onward(state) if state.phase is Phase.TALLYING else state, []


def resume(state: State, _: object) -> Step:
    """The scene's audio did not outlive the program, so what was not tallied is the table's."""
    if state.phase is Phase.SCENE:
        return state.at(Phase.INTERRUPTED), []
    if state.rounds and state.round.acted and state.round.evidence is None:
        state = guessing.unheard(state)
    return progress.onward(state) if state.phase is Phase.TALLYING else state, []


def keyword_ruling(state: State) -> Say:
    """It names no word."""
    return say("keywords_kept" if scoring.keywords_kept(state.round) else "keywords_missed")


def answer_kept(state: State, action: Action) -> Step:
    return progress.onward(state.amend(kept=action.verb is Verb.YES)), []


def answer_each(state: State, action: Action) -> Step:
    return progress.onward(state.amend(each_said=action.verb is Verb.YES)), []


def object_to(state: State, action: Action) -> Step:
    if action.choice not in (Duty.CHARACTERS, Duty.TWIST):
        return state.at(Phase.WHICH_DUTY), []
    return state.amend(disputed=Duty(action.choice)).at(Phase.CONCEDE), []


def name_duty(state: State, action: Action) -> Step:
    choice = {1: Duty.CHARACTERS, 2: Duty.TWIST}.get(action.number or 0)
    return object_to(state, Action(Verb.OBJECT, choice=choice))


def dispute(state: State, _: object) -> Step:
    return state.at(Phase.HANDS), []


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
    state = state.amend(revealed=True, forfeits=forfeits).at(Phase.AUDIT)
    round = state.round
    reveal = say(
        "reveal_tally" if audit.tallied(round) else "reveal", words=dealing.pronounced(round)
    )
    return state, [reveal, *audit.report(state, round), *audit.advice(state)]
