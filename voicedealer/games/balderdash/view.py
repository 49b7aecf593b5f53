"""What the room may see of a round of Beyond Balderdash, and what each player may."""

from voicedealer.engine.effects import say
from voicedealer.engine.hand import Board, Hand
from voicedealer.games.balderdash import bluffing, drawing, scoring, staging, voting
from voicedealer.games.balderdash.state import Phase, State


def board(state: State) -> Board:
    round, phase, prompt = state.round, state.phase, state.round.prompt
    awaited = {Phase.BLUFFING: state.writing, Phase.VOTING: state.voting}
    return {
        "leader": round.leader,
        "top": state.settings.top,
        "categories": drawing.categories(state),
        "prompt": prompt and {"category": prompt.category, "text": prompt.text},
        "awaited": awaited.get(phase, ()),
        "answers": [answer.text for answer in round.answers],
        "unclaimed": voting.unclaimed(state) if phase is Phase.WHO_WROTE else None,
        "reveal": _reveal(state) if round.revealed else None,
    }


def hand(state: State, seat: int) -> Hand:
    round, number = state.round, len(state.rounds)
    if round.prompt and seat == round.leader:
        return _leaders_hand(state)
    cards: list[Board] = []
    lines = []
    if bluff := round.bluffs.get(seat) or round.drafts.get(seat):
        cards.append({"kind": "bluff", "text": bluff})
        lines.append(say("own_bluff", text=bluff))
    if vote := round.votes.get(seat):
        cards.append({"kind": "vote", "text": str(vote)})
        lines.append(say("own_vote", number=vote))
    marks = frozenset(f"{number} {card['kind']}" for card in cards)
    return Hand(tuple(cards), tuple(lines), (), marks)


def _leaders_hand(state: State) -> Hand:
    round, truth = state.round, state.prompt.answer
    cards: list[Board] = [{"kind": "truth", "text": truth}]
    if state.phase is Phase.CHECK:
        for number, author in enumerate(bluffing.for_checking(state), 1):
            text, close = round.bluffs[author], author in round.close
            cards.append(
                {"kind": "check", "number": number, "text": text, "by": author, "close": close}
            )
    lines = tuple(staging.leaders_lines(state))
    return Hand(tuple(cards), lines, (), frozenset({f"{len(state.rounds)} {truth}"}))


def _reveal(state: State) -> Board:
    round = state.round
    gains = [0] * len(state.names)
    for gain in scoring.earned(round):
        gains[gain.seat] += gain.points
    return {
        "truth": state.prompt.answer,
        "thrown": round.thrown,
        "answers": [
            {"true": answer.true, "authors": answer.authors, "voters": scoring.voters_for(round, n)}
            for n, answer in enumerate(round.answers, 1)
        ],
        "close": [{"by": seat, "text": round.bluffs.get(seat)} for seat in sorted(round.close)],
        "gains": gains,
    }
