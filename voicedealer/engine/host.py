"""The one reducer. It answers what means the same in every game, and passes on the rest."""

from dataclasses import replace

from voicedealer.engine import huddle
from voicedealer.engine.actions import Action, Verb
from voicedealer.engine.effects import Effect, ResetClocks, Say, SayTime, Way, say
from voicedealer.engine.events import (
    Cued,
    Event,
    PrivateWayLost,
    Reopened,
    Resumed,
    SceneHeard,
    Seated,
    TimeUp,
    Weighed,
)
from voicedealer.engine.game import Game, Hold, S, Step, apology, arrive, play
from voicedealer.engine.huddle import Huddle
from voicedealer.engine.roster import scoreboard
from voicedealer.engine.stage import Stage

_FOR_ONESELF = {Verb.CLAIM, Verb.VOTE}
# Left out of the spoken menu while there are judgments to offer: nobody can interrupt a long list.
_ARRANGEMENTS = {
    *(Verb.JOIN, Verb.LEAVE, Verb.RENAME),
    *(Verb.SET_SCENES, Verb.STRICT, Verb.KEEP_TIME, Verb.TIMERS),
    *(Verb.AUDIT, Verb.PLAY_USE, Verb.SAVE),
}
_CHANGES_NOTHING = {Verb.AUDIT, Verb.PLAY_USE}


def step(game: Game[S], event: Event) -> Step[S]:
    match event:
        case Reopened(way, ways, brief) if not game.stage.over:
            game = replace(game, huddle=Huddle(way, ways), brief=brief, declined=False)
            lines: list[Effect] = [say("saved_game"), _scores(game.stage), say(Hold.REOPENED)]
            return replace(game, hold=Hold.REOPENED), lines
        case _ if game.over:
            return game, []
        case Action():
            return _act(game, event)
        case TimeUp() | Cued() if game.hold:
            return game, []
        case PrivateWayLost():
            closed, effects = huddle.lose(game.huddle)
            return replace(game, huddle=closed), effects
        case Seated():
            return _seat(game, event)
        case SceneHeard() | Weighed():
            # Evidence is not a step: it must still be there after an undo or a redo.
            past, undone = (
                tuple(game.rules.step(state, event)[0] for state in states)
                for states in (game.past, game.undone)
            )
            state, effects = game.rules.step(game.state, event)
            return arrive(replace(game, state=state, past=past, undone=undone), game.stage, effects)
        case _:
            return play(game, event)


def _act(game: Game[S], action: Action) -> Step[S]:
    stage = game.stage
    seats = range(len(stage.roster.names))
    if any(seat is not None and seat not in seats for seat in (action.seat, action.by)):
        return _refuse(game, Action(Verb.MISHEARD))
    if action.verb not in game.verbs_for(action.by):
        return _refuse(game, action)
    game = replace(game, slips=0)
    if not game.hold:
        if handled := huddle.act(game.huddle, stage, action):
            return replace(game, huddle=handled[0]), handled[1]
        if action.verb in stage.moves:
            if action.by is None:
                return play(game, replace(action, by=stage.speaker))
            own = action.verb in _FOR_ONESELF
            return play(game, replace(action, seat=action.by) if own else action)
    if action.verb not in stage.overrules:
        game, effects = _host(game, action)
    elif game.hold is Hold.OVERRULING:
        game, effects = play(replace(game, hold=None), action, prompt=True)
    else:
        game, effects = play(game, action)
    changes = {*stage.overrules, Verb.UNDO, Verb.REDO} - _CHANGES_NOTHING
    if action.by is not None and action.verb in changes:
        effects.insert(0, say("from_phone", name=stage.roster.names[action.by]))
    return game, effects


def _refuse(game: Game[S], action: Action) -> Step[S]:
    if action.verb is Verb.MISHEARD:
        slips = game.slips + 1
        return replace(game, slips=slips), [apology(slips, say("pardon"), say("pardon_offer"))]
    if game.hold:
        return game, [say(game.hold)]
    if action.by is not None and action.verb in game.stage.moves:
        return game, [say("not_yours", name=game.stage.roster.names[action.by])]
    return game, [say("guess_void" if action.verb is Verb.GUESS else "not_now")]


def _host(game: Game[S], action: Action) -> Step[S]:
    stage = game.stage
    match action.verb:
        case Verb.PAUSE:
            return _stop_for(game, Hold.PAUSED)
        case Verb.OVERRULE:
            return _stop_for(game, Hold.OVERRULING)
        case Verb.END_GAME:
            return _stop_for(game, Hold.ENDING)
        case Verb.YES | Verb.RESUME if game.hold is Hold.REOPENED:
            return _resume_saved(replace(game, hold=None))
        case Verb.NO | Verb.NEW_GAME if game.hold is Hold.REOPENED:
            return replace(game, declined=True), []
        case Verb.YES:
            return play(replace(game, hold=None), Action(Verb.END_GAME))
        case Verb.NO if game.held_before:
            return replace(game, hold=game.held_before), [say(game.held_before)]
        case Verb.RESUME | Verb.READY | Verb.NO:
            game = replace(game, hold=None)
            if stage.in_scene:
                return game, [say("resume_scene")]
            return arrive(game, None, [say("resume")])
        case Verb.REPEAT if game.hold:
            return game, [say(game.hold)]
        case Verb.REPEAT if stage.again:
            asked = [*stage.prompt, *huddle.gather(game.huddle, stage)]
            return game, [*stage.again, *([] if stage.in_scene else asked)]
        case Verb.REPEAT:
            return game, [*game.said]
        case Verb.TIME_LEFT:
            return game, [SayTime()]
        case Verb.SCORE | Verb.HELP:
            line = _scores(stage) if action.verb is Verb.SCORE else _help(game)
            # "Repeat" then gives this again, and the question that is still open.
            said = (line, *stage.prompt, *huddle.gather(game.huddle, stage))
            return replace(game, said=said), [line]
        case Verb.UNDO | Verb.REDO:
            return _undo(game, action.verb)
        case Verb.TALK:
            brief = action.choice == "brief"
            return replace(game, brief=brief), [say("brief" if brief else "chatty")]
        case Verb.DEAL_BY if action.choice in game.huddle.ways:
            closed, effects = huddle.close(game.huddle)
            # Asked at the table, it is also the way round a flat phone.
            bypassed = stage.secret.key if stage.secret and action.by is None else None
            closed = replace(closed, way=Way(action.choice), bypassed=bypassed)
            game = replace(game, huddle=closed)
            effects.append(say("way_changed", way=action.choice))
            return arrive(game, None if stage.secret else stage, effects)
        case _:
            return game, [say("way_missing", ways=tuple(game.huddle.ways))]


def _undo(game: Game[S], verb: Verb) -> Step[S]:
    before = game.stage
    if before.in_scene and not game.hold:
        return game, [say("pause_first")]  # one stray key must not cost a scene
    if not (game.past if verb is Verb.UNDO else game.undone):
        return game, [say(f"nothing_to_{verb}")]
    if verb is Verb.UNDO:
        undone = (*game.undone, game.state) if before.resting else ()
        state = game.rules.rewind(game.past[-1], game.state)
        game = replace(game, state=state, past=game.past[:-1], undone=undone)
    else:
        past = (*game.past, game.state)
        game = replace(game, state=game.undone[-1], past=past, undone=game.undone[:-1])
    closed, effects = huddle.close(game.huddle)
    game = replace(game, hold=None, huddle=closed, undid=verb is Verb.UNDO)
    effects += [ResetClocks(), say("undone" if verb is Verb.UNDO else "redone")]
    if game.stage.scores != before.scores and any(game.stage.scores + before.scores):
        effects.append(_scores(game.stage))
    return arrive(game, None, effects)


def _resume_saved(game: Game[S]) -> Step[S]:
    # The steps behind it are resumed too, or an undo could wait for work that was lost.
    past = tuple(game.rules.step(state, Resumed())[0] for state in game.past)
    state, effects = game.rules.step(game.state, Resumed())
    game = replace(game, state=state, past=past, undone=())
    return arrive(game, None, [say("resume"), *game.stage.again, *effects])


def _seat(game: Game[S], event: Seated) -> Step[S]:
    before = game.stage
    theirs = before.secret is not None and before.secret.seat == event.seat
    phones = {seat: n for seat, n in {**game.huddle.phones, event.seat: event.phones}.items() if n}
    if phones == game.huddle.phones:
        return game, []
    closed, effects = huddle.close(game.huddle) if theirs else (game.huddle, [])
    game = replace(game, huddle=replace(closed, phones=phones))
    return arrive(game, None if theirs else before, effects)


def _stop_for(game: Game[S], hold: Hold) -> Step[S]:
    closed, effects = huddle.close(game.huddle)
    judgments = tuple(verb for verb in game.stage.overrules if verb not in _ARRANGEMENTS)
    menu = say("overrule_menu", verbs=judgments if len(judgments) > 1 else game.stage.overrules)
    lines: list[Effect] = [*effects, menu if hold is Hold.OVERRULING else say(hold)]
    return replace(game, hold=hold, held_before=game.hold, huddle=closed), lines


def _scores(stage: Stage) -> Say:
    return scoreboard(stage.roster, stage.scores) if stage.scores else say("no_scores")


def _help(game: Game[S]) -> Say:
    unlisted = {Verb.HELP, Verb.MISHEARD, Verb.NUMBER, Verb.TALK, Verb.DEAL_BY, Verb.REDO}
    if not game.hold:
        unlisted |= set(game.stage.overrules)  # "overrule" lists these
    return say("help", verbs=tuple(verb for verb in game.verbs if verb not in unlisted))
