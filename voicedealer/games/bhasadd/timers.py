"""The clocks that players race."""

from voicedealer.engine.effects import say
from voicedealer.engine.stage import Clock, Cue
from voicedealer.games.bhasadd import guessing, progress
from voicedealer.games.bhasadd.state import State

PREP = 20
EXPOSE = 30
LATER_TURN = 15  # and the bonus chance
GUESS_GRACE = 5
RETRIES = 3
LONGEST_SCENE = 15 * 60  # with the timers off; its audio is held in memory


def prep(state: State) -> Clock | None:
    if (pace := state.settings.pace) is None:
        return None
    key = (len(state.rounds), "prep", state.round.deals)  # a new deal gets a new 20 s
    return Clock(key, PREP * pace, _warning(PREP * pace, 5))


def scene(state: State) -> Clock:
    seconds, twist_at = state.round.seconds or LONGEST_SCENE, state.round.twist_at
    twist = (Cue(twist_at, say("twist_call")), *_warning(seconds, 10)) if twist_at else ()
    cues = (Cue(0, say("curtain_up")), *twist, Cue(seconds, say("expose_call")))
    return Clock((len(state.rounds), "scene"), seconds, cues, contest=True, relentless=True)


def expose(state: State) -> Clock | None:
    if (pace := state.settings.pace) is None:
        return None
    turn = guessing.floor(state.round)
    first = not turn.bonus and turn.team == progress.guessing_order(state.round)[0]
    seconds = (EXPOSE if first else LATER_TURN) * pace
    cues = (*_warning(seconds, 5), Cue(seconds, say("bell")))
    # A mishearing at the bell must not cost the chance either.
    retry = GUESS_GRACE if 0 < state.round.slips <= RETRIES else 0
    return Clock((len(state.rounds), turn), seconds, cues, GUESS_GRACE, retry, contest=True)


def _warning(seconds: float, left: float) -> tuple[Cue, ...]:
    return (Cue(seconds - left, say("time_cue")),) if seconds >= 3 * left else ()
