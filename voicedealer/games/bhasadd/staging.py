"""A state of BHASADD as the table needs it: what to say, time and listen for."""

from collections.abc import Collection, Hashable

from voicedealer.engine import roster
from voicedealer.engine.actions import Verb
from voicedealer.engine.effects import Say, say
from voicedealer.engine.stage import Secret, Stage
from voicedealer.games.bhasadd import (
    audit,
    dealing,
    guessing,
    moves,
    progress,
    ruling,
    scoring,
    setup,
    timers,
)
from voicedealer.games.bhasadd.state import Phase, Round, State

_YES_NO = {Verb.YES, Verb.NO}

# Where the Dealer has asked a question. Elsewhere people talk freely, so "Dealer" must come first.
ANSWERS = {
    Phase.TEAMS: {Verb.NUMBER, Verb.SET_TEAMS},
    Phase.SETUP: {*_YES_NO, Verb.READY, Verb.SKIP},
    Phase.DEAL: {Verb.READY, Verb.KEYWORDS},
    Phase.WHICH_CARD: {Verb.SKIP, Verb.NUMBER, Verb.NO},
    Phase.RECALL: {Verb.READY},
    Phase.PEEK: {Verb.READY},
    Phase.INTERRUPTED: _YES_NO,
    Phase.CLAIM: {Verb.CLAIM},
    Phase.READ_BACK: {*_YES_NO, Verb.CORRECT},
    Phase.ASK_KEPT: _YES_NO,
    Phase.ASK_EACH: _YES_NO,
    Phase.OBJECTIONS: {*_YES_NO, Verb.OBJECT},
    Phase.WHICH_DUTY: {Verb.OBJECT, Verb.NUMBER, Verb.NO},
    Phase.CONCEDE: _YES_NO,
    Phase.HANDS: _YES_NO,
}


def stage(state: State, _phones: Collection[int] = ()) -> Stage:
    phase = state.phase
    in_scene = phase is Phase.SCENE
    key = _key(state)
    return Stage(
        key=key,
        roster=state.roster,
        scores=scoring.scores(state),
        prompt=(*_prompt(state), *state.how_to_go_on(phase in (Phase.PREP, *timers.SILENCES))),
        again=_scene_so_far(state) if in_scene else (),
        moves={verb: _owners(state, verb) for verb in moves.moves(state)},
        answers=frozenset(_answers(state)),
        overrules=tuple(moves.amendments(state)),
        clock=timers.clock(state, (key, state.overrules)),
        secret=_secret(state),
        in_scene=in_scene,
        listen_for=state.round.keywords if in_scene and state.settings.judging else (),
        resting=not in_scene,
        over=phase is Phase.OVER,
    )


def _answers(state: State) -> set[Verb]:
    spelling_out = state.phase is Phase.GUESSING and state.round.draft
    return {Verb.CORRECT} if spelling_out else ANSWERS.get(state.phase, set())


def _key(state: State) -> Hashable:
    """Changes exactly when the Dealer has something new to ask."""
    phase = state.phase
    if not state.rounds:
        return (phase, state.roster.present, state.lesson)
    round = state.round
    detail: Hashable = None
    match phase:
        case Phase.DEAL | Phase.WHICH_CARD | Phase.PEEK:
            phase, detail = Phase.PEEK if phase is Phase.PEEK else Phase.DEAL, round.deals
        case Phase.GUESSING:
            detail = (progress.turn(round), len(round.chances))
        case Phase.READ_BACK:
            detail = round.drafts
        case Phase.OBJECTIONS:
            detail = round.objections
        case Phase.VERDICT:
            detail = (round.bonus_open, round.objections, state.overrules)
        case Phase.RESULT:
            detail = roster.leaders(state.roster, scoring.scores(state))
    return (len(state.rounds), round.playing, phase, detail)


def _owners(state: State, verb: Verb) -> tuple[int, ...] | None:
    if not state.rounds or verb is Verb.OVERHEARD:
        return None
    round = state.round
    if verb in (Verb.SHOW_TWIST, Verb.OWN_TWIST) or state.phase is Phase.PEEK:
        return (round.twister,)
    match state.phase:
        case Phase.DEAL | Phase.WHICH_CARD | Phase.PREP | Phase.RECALL | Phase.READ_DRAMA:
            return (round.playing,)
        case Phase.ASK_KEPT | Phase.ASK_EACH | Phase.CONCEDE:
            return (round.playing,)
        case Phase.CLAIM | Phase.OBJECTIONS:
            return round.opponents
        case Phase.GUESSING | Phase.READ_BACK if verb is not Verb.JUDGE:
            return (guessing.floor(round).team,)
    return None


def card_lines(round: Round) -> tuple[list[Say], tuple[Say, ...]]:
    """The Playing Team's cards in words, and its keywords in letters."""
    drama, words = round.drama, dealing.pronounced(round)
    lines = [say("your_drama", drama=drama.text, characters=drama.characters)] if drama else []
    lines += [say("your_keyword", number=n, word=word) for n, word in enumerate(words, 1)]
    lines += [say("hard_keyword", word=k.text) for k in round.keywords if k.hard]
    return lines, tuple(say("spelled", word=word, letters=word.text) for word in words)


def _secret(state: State) -> Secret | None:
    if state.phase not in (Phase.DEAL, Phase.WHICH_CARD, Phase.RECALL, Phase.PEEK):
        return None
    round = state.round
    key = (len(state.rounds), round.deals, state.phase is Phase.PEEK)
    if state.phase is Phase.PEEK and round.twist:
        card = say("your_twist", twist=round.twist.text)
        return Secret(key, round.twister, say("what_twist"), (card,))
    cards, spelling = card_lines(round)
    writing = round.drama is None and state.phase is Phase.DEAL
    if round.drama:
        cards.append(say("your_keywords", words=dealing.pronounced(round)))
    elif writing:
        cards.append(say("keywords_taken" if round.keywords else "give_keywords"))
    lines = spelling if state.phase is Phase.RECALL and round.spell_out else tuple(cards)
    what = say("what_keywords" if round.drama is None else "what_cards")
    return Secret(key, round.playing, what, lines, spelling, Verb.KEYWORDS if writing else None)


def _drama(state: State) -> list[Say]:
    drama = state.round.drama
    return [say("drama", drama=drama.text, characters=drama.characters)] if drama else []


def _scene_so_far(state: State) -> tuple[Say, ...]:
    round = state.round
    if round.twist and round.twist_called:
        return (say("twist", twist=round.twist.text),)
    return tuple(_drama(state)) or (say("on_your_card"),)


def _prompt(state: State) -> list[Say]:
    match state.phase:
        case Phase.TEAMS:
            return [say("ask_teams")]
        case Phase.SETUP:
            return [say("ask_tutorial")]
        case Phase.TUTORIAL:
            return [say(setup.LESSONS[state.lesson])]
        case Phase.OVER:
            return []
        case Phase.RESULT:
            return [roster.champions(state.roster, scoring.scores(state)), say("last_call")]
    return _round_prompt(state)


def _round_prompt(state: State) -> list[Say]:
    round, timed = state.round, state.settings.pace is not None
    actors = state.names[round.playing]
    match state.phase:
        case Phase.PREP:
            offer = (
                [] if round.twist_seen else [say("twist_offer", name=state.names[round.twister])]
            )
            return [*offer, say("prep", name=actors)]
        case Phase.SCENE:
            how = [] if timed else [say("untimed_scene")]
            presenting = [say("presenting", name=actors)] if round.drama else []
            return [*presenting, *_drama(state), *how, say("action")]
        case Phase.READ_DRAMA:
            return [say("read_drama", name=actors)]
        case Phase.INTERRUPTED:
            return [say("interrupted", name=actors)]
        case Phase.CLAIM:
            return [say("claim")]
        case Phase.GUESSING:
            return [_call_for_guess(state)]
        case Phase.READ_BACK:
            return [say("read_back", words=round.draft)]
        case Phase.TALLYING:
            return [say("tallying")]
        case Phase.ASK_KEPT:
            unsure = [say("unsure")] if state.settings.judging else []
            return [*unsure, say("ask_kept", name=actors)]
        case Phase.ASK_EACH:
            return [say("ask_each", name=actors)]
        case Phase.OBJECTIONS if round.objections:
            return [say("ask_room_again")]
        case Phase.OBJECTIONS:
            return [ruling.keyword_ruling(state), say("ask_room")]
        case Phase.WHICH_DUTY:
            return [say("which_duty")]
        case Phase.CONCEDE:
            return [say("ask_concede", name=actors, duty=say(f"duty_{round.disputed}"))]
        case Phase.HANDS:
            return [say("show_of_hands", duty=say(f"duty_{round.disputed}"))]
        case Phase.VERDICT:
            return [ruling.verdict(state)]
        case Phase.AUDIT:
            return [say("audit_open")] if audit.entries(round) else []
    return []


def _call_for_guess(state: State) -> Say:
    round = state.round
    turn = guessing.floor(round)
    if turn.bonus:
        line = "bonus_chance"
    elif progress.chances_left(round, turn) == 1:
        line = "second_chance"
    elif not state.settings.judging:
        line = "guess_among_yourselves"
    else:
        line = "first_chance" if turn.team == round.starter else "next_team"
    return say(line, name=state.names[turn.team])
