"""How long each step lasts."""

from collections.abc import Hashable

from voicedealer.engine.effects import say
from voicedealer.engine.stage import Clock, Cue
from voicedealer.games.bhasadd import guessing, progress
from voicedealer.games.bhasadd.state import Phase, State

PREP = 20
TWIST_AT = 60 / 90
EXPOSE = 30
LATER_TURN = 15  # and the bonus chance
GUESS_GRACE = 5
RETRIES = 3
ANSWER_GRACE = 2
CORRECTION_GRACE = 8  # spelling a word takes a while
LONGEST_SCENE = 15 * 60  # with the timers off; its audio is held in memory

# How long the Dealer waits for a word before it takes silence as consent.
SILENCES = {
    Phase.TUTORIAL: 1.5,
    Phase.CLAIM: 5,
    Phase.READ_BACK: 6,
    Phase.OBJECTIONS: 5,
    Phase.VERDICT: 4,
    Phase.AUDIT: 10,
    Phase.RESULT: 20,
}


def clock(state: State, step: Hashable) -> Clock | None:
    phase, pace = state.phase, state.settings.pace
    if phase is Phase.SCENE:
        return _scene(state)
    if pace is None:
        return None
    if phase is Phase.PREP:
        key = (len(state.rounds), phase, state.round.deals)  # a new deal gets a new 20 s
        return Clock(key, PREP * pace, _warning(PREP * pace, 5))
    if phase is Phase.GUESSING:
        turn = guessing.floor(state.round)
        first = not turn.bonus and turn.team == progress.guessing_order(state.round)[0]
        seconds = (EXPOSE if first else LATER_TURN) * pace
        cues = (*_warning(seconds, 5), Cue(seconds, say("bell")))
        # A mishearing at the bell must not cost the chance either.
        retry = GUESS_GRACE if 0 < state.round.slips <= RETRIES else 0
        return Clock((len(state.rounds), turn), seconds, cues, GUESS_GRACE, retry, contest=True)
    if phase in SILENCES:
        grace = CORRECTION_GRACE if phase is Phase.READ_BACK else ANSWER_GRACE
        return Clock(step, SILENCES[phase] * pace, grace=grace)
    return None


def _scene(state: State) -> Clock:
    pace = state.settings.pace
    seconds = state.settings.scene_seconds * pace if pace else LONGEST_SCENE
    twist = (Cue(seconds * TWIST_AT, say("twist_call")), *_warning(seconds, 10)) if pace else ()
    cues = (Cue(0, say("curtain_up")), *twist, Cue(seconds, say("expose_call")))
    return Clock((len(state.rounds), Phase.SCENE), seconds, cues, contest=True, relentless=True)


def _warning(seconds: float, left: float) -> tuple[Cue, ...]:
    return (Cue(seconds - left, say("time_cue")),) if seconds >= 3 * left else ()
