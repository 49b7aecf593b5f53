"""What format 2 freezes of a round: its points and its record."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from voicedealer.records.format1.balderdash.state import Prompt, Round, State
from voicedealer.records.format1.roster import Roster
from voicedealer.records.format1.wording import listed, revealed, unrevealed

_QUESTIONS = {
    "words": "What does this word mean? {}.",
    "people": "What is this person known for? {}.",
    "initials": "What do these initials stand for? {}",
    "movies": "What is this film about? {}.",
    "dates": "What happened on this day? {}.",
}
_PRAISE = {
    "found_truth": "Two points to {} for finding it.",
    "truth_unfound": "Nobody found it, so three points to {} for leading.",
    "close": "Three points to {} for coming so close.",
}


def frozen(round: Round) -> dict[str, Any]:
    return {"earned": [{"seat": s, "points": n, "reason": why} for s, n, why in round.earned()]}


def record(state: State, number: int, round: Round) -> dict[str, Any]:
    roster, prompt = state.roster, round.prompt
    leader = None if round.leader is None else roster.names[round.leader]
    heading = f"Round {number}: led by {leader or 'the Dealer'}"
    if not round.revealed or not prompt:
        return unrevealed(heading)
    points: Counter[str] = Counter()
    for seat, gain, _ in round.earned():
        points[roster.names[seat]] += gain
    votes = {roster.names[seat]: vote for seat, vote in sorted(round.votes.items())}
    facts = {
        "leader": leader,
        "category": prompt.category,
        "prompt": prompt.text,
        "truth": prompt.answer,
        "source": prompt.source,
        "thrown_away": round.thrown,
        "answers": [
            {"number": n, "text": a.text, "true": a.true, "by": roster.named(a.authors)}
            for n, a in enumerate(round.answers, 1)
        ],
        "close": roster.named(sorted(round.close)),
        "votes": votes,
        "points": points,
    }
    return revealed(heading, _lines(round, roster, prompt, votes), facts)


def _lines(round: Round, roster: Roster, prompt: Prompt, votes: dict[str, int]) -> Iterator[str]:
    yield _QUESTIONS[prompt.category].format(prompt.text)
    if votes:
        yield f"Votes: {', '.join(f'{name} for {n}' for name, n in votes.items())}."
    for number, answer in enumerate(round.answers, 1):
        what = f'Number {number}, "{answer.text}",' if answer.text else f"Number {number}"
        authors = roster.named(answer.authors)
        fooled = roster.named(s for s in round.voters_for(number) if answer.authors != (s,))
        if authors and fooled:
            yield f"{what} was made up by {listed(authors)}, and fooled {listed(fooled)}!"
        elif authors:
            yield f"{what} was by {listed(authors)}, and fooled nobody."
    if round.thrown:
        yield f"This card is thrown away. The truth was: {prompt.answer}."
    for number, answer in enumerate(round.answers, 1):
        if answer.true:
            yield f"The truth was number {number}: {prompt.answer}."
    for reason, praise in _PRAISE.items():
        if names := roster.named(seat for seat, _, why in round.earned() if why == reason):
            yield praise.format(listed(names))
    for seat in sorted(round.close):
        if text := round.bluffs.get(seat):
            yield f"{roster.names[seat]} wrote: {text}."
    if prompt.source:
        yield f"Source: {prompt.source}"
