"""Every legal move, phase by phase, to be read against the rulebook."""

from collections.abc import Callable
from typing import Any

from voicedealer.engine.actions import Action, Verb
from voicedealer.engine.events import Cued, Event, Resumed, SceneHeard, TimeUp, Weighed
from voicedealer.games.bhasadd import audit, dealing, guessing, overrules, own_cards, ruling, setup
from voicedealer.games.bhasadd.state import Phase, State, Step

Move = Callable[[State, Any], Step]

_GUESSES: dict[Verb, Move] = {
    Verb.GUESS: guessing.guess,
    Verb.CORRECT: guessing.correct,
    Verb.JUDGE: guessing.judge,
    Verb.MISHEARD: guessing.misheard,
}

MOVES: dict[Phase, dict[Verb, Move]] = {
    Phase.TEAMS: {Verb.SET_TEAMS: setup.set_teams, Verb.NUMBER: setup.set_teams},
    Phase.SETUP: {
        Verb.YES: setup.teach,
        Verb.NO: setup.first_deal,
        Verb.READY: setup.first_deal,
        Verb.SKIP: setup.first_deal,
        Verb.SET_TEAMS: setup.set_teams,
    },
    Phase.TUTORIAL: {Verb.SKIP: setup.first_deal, Verb.READY: setup.next_lesson},
    Phase.DEAL: {
        Verb.READY: dealing.prepare,
        Verb.SKIP: dealing.skip_card,
        Verb.OVERHEARD: dealing.deal_again,
    },
    Phase.WHICH_CARD: {
        Verb.SKIP: dealing.skip_card,
        Verb.NUMBER: dealing.skip_card,
        Verb.NO: dealing.keep_cards,
        Verb.READY: dealing.keep_cards,
    },
    Phase.PREP: {
        Verb.READY: dealing.act,
        Verb.REPEAT: dealing.recall,
        Verb.SPELL: dealing.recall,
        Verb.SHOW_TWIST: dealing.peek,
        Verb.OWN_TWIST: dealing.own_twist,
        Verb.OVERHEARD: dealing.deal_again,
    },
    Phase.RECALL: {Verb.READY: dealing.prepare, Verb.OVERHEARD: dealing.deal_again},
    Phase.PEEK: {
        Verb.READY: dealing.prepare,
        Verb.OWN_TWIST: dealing.own_twist,
        Verb.OVERHEARD: dealing.deal_again,
    },
    Phase.READ_DRAMA: {Verb.READY: dealing.act},
    Phase.INTERRUPTED: {Verb.YES: dealing.replay, Verb.NO: guessing.expose},
    Phase.CLAIM: {Verb.CLAIM: guessing.claim, Verb.READY: guessing.nobody_claimed},
    Phase.GUESSING: {**_GUESSES, Verb.PASS: guessing.end_turn},
    Phase.READ_BACK: {
        Verb.YES: guessing.confirm,
        Verb.READY: guessing.confirm,
        Verb.NO: guessing.withdraw,
        Verb.SPELL: guessing.spell_back,
        **_GUESSES,
    },
    Phase.ASK_KEPT: {Verb.YES: ruling.answer_kept, Verb.NO: ruling.answer_kept},
    Phase.ASK_EACH: {Verb.YES: ruling.answer_each, Verb.NO: ruling.answer_each},
    Phase.OBJECTIONS: {
        Verb.OBJECT: ruling.object_to,
        Verb.YES: ruling.object_to,
        Verb.NO: ruling.no_objection,
        Verb.READY: ruling.no_objection,
    },
    Phase.WHICH_DUTY: {
        Verb.OBJECT: ruling.object_to,
        Verb.NUMBER: ruling.name_duty,
        Verb.NO: ruling.dismiss,
    },
    Phase.CONCEDE: {Verb.YES: ruling.uphold, Verb.NO: ruling.dispute},
    Phase.HANDS: {Verb.YES: ruling.uphold, Verb.NO: ruling.dismiss},
    Phase.VERDICT: {Verb.READY: ruling.stand, Verb.OBJECT: ruling.object_to},
    Phase.AUDIT: {Verb.READY: audit.score_round},
    Phase.RESULT: {Verb.READY: audit.finish},
}

OWN_CARDS: dict[Phase, dict[Verb, Move]] = {
    Phase.DEAL: {
        Verb.KEYWORDS: own_cards.take,
        Verb.CORRECT: own_cards.correct,
        Verb.READY: dealing.prepare,
    },
    Phase.PREP: {
        Verb.READY: dealing.act,
        Verb.REPEAT: dealing.recall,
        Verb.SPELL: dealing.recall,
        Verb.OVERHEARD: dealing.deal_again,
    },
}

UNTIMED_SCENE: dict[Verb, Move] = {Verb.CALL_TWIST: dealing.twist, Verb.END_SCENE: guessing.expose}

TIME_UP: dict[Phase, Move] = {
    Phase.TUTORIAL: setup.next_lesson,
    Phase.PREP: dealing.act,
    Phase.SCENE: guessing.expose,
    Phase.CLAIM: guessing.nobody_claimed,
    Phase.GUESSING: guessing.end_turn,
    Phase.READ_BACK: guessing.confirm,
    Phase.OBJECTIONS: ruling.no_objection,
    Phase.VERDICT: ruling.stand,
    Phase.AUDIT: audit.score_round,
    Phase.RESULT: audit.finish,
}

SETTINGS: dict[Verb, Move] = {
    Verb.SET_SCENES: setup.set_scenes,
    Verb.STRICT: setup.set_strict,
    Verb.KEEP_TIME: setup.keep_time,
    Verb.TIMERS: State.set_pace,
}

BETWEEN_ROUNDS: dict[Verb, Move] = dict.fromkeys(
    (Verb.JOIN, Verb.LEAVE, Verb.RENAME), setup.change_roster
)

AFTER_A_SCENE: dict[Verb, Move] = {
    Verb.RULE_KEPT: overrules.rule,
    Verb.RULE_MISSED: overrules.rule,
    Verb.REJUDGE: overrules.rejudge,
    Verb.AWARD: overrules.award,
}

AFTER_A_REVEAL: dict[Verb, Move] = {
    Verb.AUDIT: audit.repeat,
    Verb.PLAY_USE: audit.play_use,
    Verb.ADD_USE: overrules.amend_use,
    Verb.STRIKE_USE: overrules.amend_use,
    Verb.SAVE: audit.save,
}


def moves(state: State) -> dict[Verb, Move]:
    if state.phase is Phase.SCENE and state.settings.pace is None:
        return UNTIMED_SCENE
    return (MOVES | OWN_CARDS if state.settings.own_cards else MOVES).get(state.phase, {})


def amendments(state: State) -> dict[Verb, Move]:
    """What changes a setting or a judgment, and does not move the game on."""
    if state.phase in (Phase.TEAMS, Phase.SCENE, Phase.OVER):
        return {}
    allowed: dict[Verb, Move] = {}
    if state.judged is not None and state.phase is not Phase.INTERRUPTED:
        allowed |= AFTER_A_SCENE
        if state.rounds[state.judged].revealed:
            allowed |= AFTER_A_REVEAL
    allowed |= {Verb.SET_SCORE: overrules.set_score, **SETTINGS}
    between = state.phase in (Phase.SETUP, Phase.TUTORIAL, Phase.DEAL, Phase.AUDIT)
    return allowed | BETWEEN_ROUNDS if between else allowed


def step(state: State, event: Event) -> Step:
    move: Move | None = None
    match event:
        case Action(verb=Verb.END_GAME):
            move = audit.end_early
        case Action():
            move = (moves(state) | amendments(state)).get(event.verb)
        case TimeUp():
            move = TIME_UP.get(state.phase)
        case Cued("twist_call") if state.phase is Phase.SCENE:
            move = dealing.twist
        case SceneHeard():
            move = ruling.take_evidence
        case Weighed():
            move = own_cards.mark_hard
        case Resumed():
            move = ruling.resume
    return move(state, event) if move else (state, [])
