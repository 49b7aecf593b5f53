"""Who fooled whom, and the climb up the stairs."""

from dataclasses import replace

from voicedealer.engine.effects import Say, say
from voicedealer.games.balderdash import scoring
from voicedealer.games.balderdash.scoring import Reason
from voicedealer.games.balderdash.state import Answer, Round, State, Step


def reveal(state: State) -> Step:
    state = state.settle(scoring.earned(state.round)).at("scored")
    return state, [*report(state, -1), state.standings]


def throw_away(state: State) -> Step:
    return reveal(state.amend(thrown=True))


def overruled(state: State, noted: Say) -> Step:
    """A card that was read out is thrown away for as long as two answers are very close."""
    round = state.round
    state = state.amend(thrown=len(round.close) > 1 or not round.answers)
    state = replace(state, overrules=state.overrules + 1).settle(scoring.earned(state.round))
    anew = report(state, -1) if state.round.thrown != round.thrown else []
    return state, [noted, *anew, state.standings]


def in_play(round: Round) -> list[tuple[int, Answer]]:
    """The answers by number. On a card that is thrown away, none fooled anybody."""
    return [] if round.thrown else [*enumerate(round.answers, 1)]


def report(state: State, index: int) -> list[Say]:
    round, named = state.rounds[index], state.roster.named
    assert round.prompt, "only a round with a card is revealed"
    lines = []
    for number, answer in in_play(round):
        fooled = named([s for s in scoring.voters_for(round, number) if answer.authors != (s,)])
        if answer.authors:
            what = say("quoted", text=answer.text) if answer.text else say("unquoted")
            line = "bluff_fooled" if fooled else "bluff_failed"
            authors = named(answer.authors)
            lines.append(say(line, number=number, what=what, names=authors, fooled=fooled))
    if round.thrown:
        lines.append(say("card_thrown", truth=round.prompt.answer))
    for number, answer in in_play(round):
        if answer.true:
            lines.append(say("the_truth", number=number, truth=round.prompt.answer))
    for reason in (Reason.FOUND_TRUTH, Reason.TRUTH_UNFOUND, Reason.CLOSE):
        if seats := [gain.seat for gain in round.earned if gain.reason == reason]:
            lines.append(say(f"earned_{reason}", names=named(seats)))
    wrote = ((state.names[seat], round.bluffs.get(seat)) for seat in sorted(round.close))
    return lines + [say("close_bluff", name=name, text=text) for name, text in wrote if text]
