"""A round of BHASADD, for history. Every judgment in it was fixed when it was made."""

from voicedealer.engine.rules import Record
from voicedealer.games.bhasadd import audit
from voicedealer.games.bhasadd.state import State


def record(state: State, index: int) -> Record:
    round, names = state.rounds[index], state.names
    if not round.revealed:
        return Record(f"dealt to {names[round.playing]}")
    drama, keywords = round.drama, [keyword.text for keyword in round.keywords]
    lines = [f"Drama: {drama.text} Starring {' and '.join(drama.characters)}."] if drama else []
    lines += [f"Twist: {round.twist.text}"] if round.twist else []
    lines += [f"Keywords: {', '.join(keywords)}."]
    lines += [
        f"{'Bonus guess' if chance.turn.bonus else 'Guess'} by {names[chance.turn.team]}: "
        f"{', '.join(chance.words) or 'judged by the table'}. {chance.right} right."
        for chance in round.chances
    ]
    entries = audit.entries(round)
    facts = {
        "playing": names[round.playing],
        "drama": drama,
        "twist": round.twist and round.twist.text,
        "keywords": keywords,
        "uses": [
            {"keyword": e.use.keyword, "start": e.use.start, "context": e.use.context}
            | {"near": e.near, "counted": e.counted}
            for e in entries
            if e.use
        ],
        "added_uses": [e.word for e in entries if e.counted and not e.use],
        "guesses": [
            {"by": names[c.turn.team], "words": c.words, "right": c.right, "bonus": c.turn.bonus}
            for c in round.chances
        ],
    }
    return Record(f"acted by {names[round.playing]}", [*lines, *audit.report(state, round)], facts)
