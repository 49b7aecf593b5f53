"""What comes next between the bell and the reveal.

It is worked out from the facts of the round each time, so an overrule lands on the right step.
"""

from dataclasses import replace

from voicedealer.engine.evidence import Evidence
from voicedealer.games.bhasadd import keyword_rule, scoring
from voicedealer.games.bhasadd.state import Round, State, Turn

CHANCES = 2


def guessing_order(round: Round) -> tuple[int, ...]:
    first = round.opponents.index(round.starter) if round.starter is not None else 0
    return round.opponents[first:] + round.opponents[:first]


def chances_left(round: Round, turn: Turn) -> int:
    used = sum(chance.turn == turn for chance in round.chances)
    return 0 if turn in round.ended_turns else (1 if turn.bonus else CHANCES) - used


def settled(round: Round) -> bool:
    """The first full answer ends the round, and so does the people's word."""
    return scoring.exposed(round) == 3 or round.winner is not None


def turn(round: Round) -> Turn | None:
    if settled(round):
        return None
    kinds = (False, True) if round.bonus_open and scoring.faults(round) else (False,)
    turns = (Turn(team, bonus) for bonus in kinds for team in guessing_order(round))
    return next((turn for turn in turns if chances_left(round, turn) > 0), None)


def bonus_due(round: Round) -> bool:
    return bool(scoring.faults(round)) and not round.bonus_open and not settled(round)


def weigh(state: State, evidence: Evidence) -> State:
    """The Dealer's call is made once, and stands whatever the thresholds become."""
    call = keyword_rule.call(evidence)
    doubt = not call.met and any(keyword.hard for keyword in state.round.keywords)
    return state.amend(evidence=evidence, call=replace(call, sure=call.sure and not doubt))


def dealer_is_sure(state: State) -> bool:
    call = state.round.call
    return state.settings.judging and call is not None and call.sure


def each_keyword_said(state: State) -> bool | None:
    """None while nobody knows."""
    round = state.round
    if scoring.keywords_kept(round):
        return True
    if round.kept is None and round.evidence and dealer_is_sure(state):
        return all(keyword_rule.counts(round.evidence).values())
    return round.each_said


def onward(state: State) -> State:
    round = state.round
    if round.starter is None and not settled(round):
        return state.at("claim")
    if turn(round):
        return state.at("guessing")
    if round.evidence is None:
        return state.at("tallying")
    if not settled(round):
        if round.kept is None and not dealer_is_sure(state):
            return state.at("ask_kept")
        if state.settings.strict and each_keyword_said(state) is None:
            return state.at("ask_each")
        if not round.room_asked:
            return state.at("objections")
    return state.at("verdict")
