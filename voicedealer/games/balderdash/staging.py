"""A state of Beyond Balderdash as the table needs it: what to say, time and listen for."""

from collections.abc import Collection

from voicedealer.engine import roster
from voicedealer.engine.actions import Verb
from voicedealer.engine.effects import Say, say
from voicedealer.engine.stage import Clock, Secret, Stage
from voicedealer.games.balderdash import bluffing, drawing, moves, scoring, setup, voting
from voicedealer.games.balderdash.state import Phase, State

# Where the Dealer has asked a question. Elsewhere people talk freely, so "Dealer" must come first.
ANSWERS = {
    Phase.PLAYERS: {Verb.NUMBER, Verb.SET_TEAMS},
    Phase.SETUP: {Verb.YES, Verb.NO, Verb.READY, Verb.SKIP},
    Phase.CATEGORY: {Verb.CATEGORY, Verb.NUMBER, Verb.ROLL},
    Phase.BLUFFING: {Verb.READY, Verb.BLUFF},
    Phase.CHECK: {Verb.READY, Verb.CLOSE, Verb.NOT_CLOSE},
    Phase.VOTING: {Verb.VOTE, Verb.NUMBER},
    Phase.TRUTH: {Verb.READY},
    Phase.WHICH_TRUTH: {Verb.TRUTH_WAS, Verb.NUMBER},
    Phase.WHO_WROTE: {Verb.WROTE},
}
SILENCES = {Phase.TUTORIAL: 1.5, Phase.SCORED: 8}


def stage(state: State, phones: Collection[int] = ()) -> Stage:
    phase, pace, scores = state.phase, state.settings.pace, scoring.scores(state)
    speaker = _speaker(state, phones)
    won = roster.leaders(state.roster, scores) if scoring.top_reached(state) else ()
    asked_for = voting.unclaimed(state) if phase is Phase.WHO_WROTE else None
    key = (len(state.rounds), phase, state.lesson, speaker, asked_for, won)
    clock = None
    if pace and phase in SILENCES:
        clock = Clock((key, state.overrules), SILENCES[phase] * pace * (2 if won else 1), grace=2)
    # While only phones are awaited, a number or a "ready" in the room is just talk.
    unasked = speaker is None and phase in (Phase.BLUFFING, Phase.VOTING)
    return Stage(
        key=key,
        roster=state.roster,
        scores=scores,
        prompt=(*_prompt(state, speaker), *state.how_to_go_on(phase in SILENCES)),
        again=tuple(_again(state)),
        moves={verb: _owners(state, verb) for verb in moves.MOVES.get(phase, {})},
        speaker=speaker,
        answers=frozenset(() if unasked else ANSWERS.get(phase, ())),
        overrules=tuple(moves.amendments(state)),
        clock=clock,
        secret=_secret(state, speaker),
        resting=phase is not Phase.COMPARING,
        over=phase is Phase.OVER,
    )


def _speaker(state: State, phones: Collection[int]) -> int | None:
    """Those without a phone take the device, and vote aloud, one after another."""
    match state.phase:
        case Phase.BLUFFING:
            return next((seat for seat in state.writing if seat not in phones), None)
        case Phase.VOTING:
            return next((seat for seat in state.voting if seat not in phones), None)
        case Phase.CATEGORY | Phase.CHECK | Phase.TRUTH:
            return state.round.leader
    return None


def _owners(state: State, verb: Verb) -> Collection[int] | None:
    if not state.rounds or verb in (Verb.GO_WITHOUT, Verb.SPELL) or state.phase is Phase.SCORED:
        return None
    if state.phase is Phase.BLUFFING:
        return set(state.others) - state.round.no_bluff
    if state.phase is Phase.VOTING:
        return set(state.others) - state.round.close
    return None if state.round.leader is None else (state.round.leader,)


def leaders_lines(state: State) -> list[Say]:
    round, lines = state.round, [say("your_truth", truth=state.prompt.answer)]
    authors = bluffing.for_checking(state) if state.phase is Phase.CHECK else []
    for number, author in enumerate(authors, 1):
        line = "check_close" if author in round.close else "check_bluff"
        lines.append(say(line, number=number, name=state.names[author], text=round.bluffs[author]))
    return lines


def _secret(state: State, seat: int | None) -> Secret | None:
    if seat is None or state.phase not in (Phase.BLUFFING, Phase.CHECK, Phase.TRUTH):
        return None
    round, key = state.round, (len(state.rounds), state.phase)
    if state.phase is Phase.BLUFFING:
        draft = round.drafts.get(seat)
        lines = (
            [say("your_bluff", text=draft)]
            if draft
            else [drawing.read(state.prompt), say("give_bluff")]
        )
        spelling = (drawing.spelled(state.prompt),)
        return Secret(key, seat, say("what_bluff"), tuple(lines), spelling, Verb.BLUFF)
    lines = leaders_lines(state)
    if state.phase is Phase.TRUTH:
        return Secret(key, seat, say("what_truth"), (*lines, say("write_truth")))
    lines.append(say("check_how" if round.compared else "check_alone"))
    return Secret(key, seat, say("what_check"), tuple(lines))


def _again(state: State) -> list[Say]:
    if state.phase in (Phase.BLUFFING, Phase.WRITING, Phase.VOTING):
        return [drawing.read(state.prompt), *bluffing.reading(state)]
    return []


def _prompt(state: State, speaker: int | None) -> list[Say]:
    match state.phase:
        case Phase.PLAYERS:
            return [say("ask_players")]
        case Phase.SETUP:
            return [say("ask_rules")]
        case Phase.TUTORIAL:
            return [say(setup.LESSONS[state.lesson])]
        case Phase.CATEGORY if speaker is not None:
            return [
                say("ask_category", name=state.names[speaker], categories=drawing.categories(state))
            ]
        case Phase.BLUFFING if speaker is None:
            return [say("bluff_on_phones", names=state.roster.named(state.writing))]
        case Phase.VOTING if speaker is None:
            return [say("vote_on_phones", names=state.roster.named(state.voting))]
        case Phase.VOTING if speaker is not None:
            return [say("ask_vote", name=state.names[speaker])]
        case Phase.WRITING:
            return [say("write_on_paper")]
        case Phase.READING:
            return [say("read_the_slips", count=len(state.round.answers))]
        case Phase.WHICH_TRUTH:
            return [say("which_truth", truth=state.prompt.answer)]
        case Phase.WHO_WROTE:
            return [say("who_wrote", number=voting.unclaimed(state) or 0)]
        case Phase.SCORED if scoring.top_reached(state):
            return [roster.champions(state.roster, scoring.scores(state)), say("last_call")]
        case Phase.SCORED:
            return [say("next_card")]
    return []
