"""What comes next between the bell and the reveal.

It is worked out from the facts of the round each time, so an overrule lands on the right step.
"""

from voicedealer.games.bhasadd import keyword_rule, scoring
from voicedealer.games.bhasadd.state import Phase, Round, State, Turn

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


def sure(round: Round) -> bool:
    if round.evidence is None:
        return False
    call = keyword_rule.call(round.evidence)
    return call.sure and (call.met or not any(keyword.hard for keyword in round.keywords))


def dealer_is_sure(state: State) -> bool:
    return state.settings.judging and sure(state.round)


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
        return state.at(Phase.CLAIM)
    if turn(round):
        return state.at(Phase.GUESSING)
    if round.evidence is None:
        return state.at(Phase.TALLYING)
    if not settled(round):
        if round.kept is None and not dealer_is_sure(state):
            return state.at(Phase.ASK_KEPT)
        if state.settings.strict and each_keyword_said(state) is None:
            return state.at(Phase.ASK_EACH)
        if not round.room_asked:
            return state.at(Phase.OBJECTIONS)
    return state.at(Phase.VERDICT)
