"""What format 2 freezes of a round: its points, the Dealer's call, and its record."""

from collections.abc import Iterator
from typing import Any

from voicedealer.records.format1.bhasadd import scoring
from voicedealer.records.format1.bhasadd.state import Round, State
from voicedealer.records.format1.wording import counted, listed, revealed, unrevealed

_REMARKS = {  # by whether it was a near miss, and whether it counts
    (False, True): "",
    (False, False): " struck by you,",
    (True, False): " a near miss,",
    (True, True): " accepted by you,",
}


def frozen(round: Round) -> dict[str, Any]:
    (seat, points), (met, sure) = scoring.award(round), scoring.call(round)
    return {
        "earned": [{"seat": seat, "points": points, "reason": ""}] if round.revealed else [],
        "call": round.evidence and {"met": met, "sure": sure},
    }


def record(state: State, number: int, round: Round) -> dict[str, Any]:
    names = state.roster.names
    if not round.revealed:
        return unrevealed(f"Round {number}: dealt to {names[round.playing]}")
    team, points = scoring.award(round)
    facts = {
        "playing": names[round.playing],
        "drama": round.drama,
        "twist": round.twist and round.twist.text,
        "keywords": [keyword.text for keyword in round.keywords],
        "uses": [
            {"keyword": u.keyword, "start": u.start, "context": u.context, "near": n, "counted": c}
            for u, n, c in scoring.entries(round)
        ],
        "added_uses": round.added,
        "guesses": [
            {"by": names[c.turn.team], "words": c.words, "right": c.right, "bonus": c.turn.bonus}
            for c in round.chances
        ],
        "points": {names[team]: points},
    }
    lines = (*_play(round, names), *_hearing(round), *_rulings(round, names))
    return revealed(f"Round {number}: acted by {names[round.playing]}", lines, facts)


def _play(round: Round, names: tuple[str, ...]) -> Iterator[str]:
    if round.drama:
        yield f"Drama: {round.drama.text} Starring {listed(round.drama.characters)}."
    if round.twist:
        yield f"Twist: {round.twist.text}"
    yield f"Keywords: {', '.join(keyword.text for keyword in round.keywords)}."
    for chance in round.chances:
        kind = "Bonus guess" if chance.turn.bonus else "Guess"
        words = ", ".join(chance.words) or "judged by the table"
        yield f"{kind} by {names[chance.turn.team]}: {words}. {chance.right} right."


def _hearing(round: Round) -> Iterator[str]:
    evidence = round.evidence
    if evidence is None or set(evidence.unchecked) == set(evidence.keywords):
        yield "I did not listen to that scene, so I have no tally."
        return
    for word, count in scoring.tally(round).items():
        none = "I could not listen for that word" if word in evidence.unchecked else "not heard"
        times = {0: none, 1: "once", 2: "twice"}.get(count, f"{count} times")
        yield f"{word}: {times}."
        for number, (use, near, counts) in enumerate(scoring.entries(round), 1):
            if use.keyword == word:
                when = counted(int(use.start), "second")
                yield f'Number {number},{_REMARKS[near, counts]} at {when}: "{use.context}".'
        yield from ["A use added by you."] * round.added.count(word)
    met, sure = scoring.call(round)
    lost = sum(end - start for start, end in evidence.unknown)
    if lost >= 1 and not met:
        yield f"I could not hear {counted(int(lost), 'second')} of the scene."
    yield f"My ruling: {_rule(met) if sure else 'unsure'}."


def _rulings(round: Round, names: tuple[str, ...]) -> Iterator[str]:
    if round.kept is not None:
        yield f"Your ruling: {_rule(round.kept)}."
    for duty, what in (("characters", "a character"), ("twist", "the Twist")):
        if duty in round.missed:
            yield f"Your ruling: they missed {what} in the scene."
    for chance in round.chances:
        if chance.dealer_said not in (None, chance.right):
            mine = f"I said {chance.dealer_said} right"
            yield f"For {listed(chance.words)}, {mine}, and you said {chance.right} right."
    if round.winner is not None:
        yield f"By your call, the round goes to {names[round.winner]} instead."


def _rule(kept: bool) -> str:
    return "keyword rule kept" if kept else "keyword rule missed"
