"""What happened in a saved game. Every view is made from this, and it holds no secret."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from voicedealer.desktop.store import games
from voicedealer.desktop.store.history import Summary
from voicedealer.engine.effects import Say, say
from voicedealer.games.balderdash import reveal
from voicedealer.games.balderdash import scoring as balderdash_scoring
from voicedealer.games.balderdash import state as balderdash
from voicedealer.games.bhasadd import audit
from voicedealer.games.bhasadd import scoring as bhasadd_scoring
from voicedealer.games.bhasadd import state as bhasadd
from voicedealer.language.script import Script
from voicedealer.printable import counted, printable

_SECRET = "This round was not revealed, so its cards and answers stay secret."


@dataclass(frozen=True)
class Round:
    number: int
    heading: str
    revealed: bool = False
    lines: tuple[str, ...] = (_SECRET,)
    facts: dict[str, Any] = field(default_factory=dict)  # much the same, for programs


@dataclass(frozen=True)
class Standing:
    name: str
    points: int
    corrected_by: int  # the part of them that people gave or took directly
    left: bool

    @property
    def remark(self) -> str:
        corrected = f"{self.corrected_by:+} by your call" if self.corrected_by else ""
        return ", ".join(filter(None, (corrected, "left the game" if self.left else "")))


@dataclass(frozen=True)
class Account:
    summary: Summary
    scores: tuple[Standing, ...]
    rounds: tuple[Round, ...]


def of(summary: Summary) -> Account:
    game = games.load(summary.id).game
    state = game.state
    tell = _scene if isinstance(state, bhasadd.State) else _bluffing
    scores = (
        Standing(
            printable(state.names[seat]),
            points,
            sum(change for whose, change in state.corrections if whose == seat),
            seat in state.roster.gone,
        )
        for seat, points in enumerate(game.stage.scores)
    )
    return Account(
        summary,
        tuple(sorted(scores, key=lambda standing: (standing.left, -standing.points))),
        tuple(tell(state, index) for index in range(len(state.rounds))),
    )


def _scene(state: bhasadd.State, index: int) -> Round:
    round, names = state.rounds[index], state.names
    heading = printable(f"Round {index + 1}: acted by {names[round.playing]}")
    if not round.revealed:
        return Round(index + 1, heading.replace("acted by", "dealt to", 1))
    won = bhasadd_scoring.award(round)
    points = {names[won.team]: won.points}
    lines: list[str | Say] = []
    if drama := round.drama:
        starring = say("drama", drama=drama.text, characters=drama.characters)
        lines.append(f"Drama: {_worded(starring)}")
    if round.twist:
        lines.append(f"Twist: {round.twist.text}")
    lines.append(f"Keywords: {', '.join(keyword.text for keyword in round.keywords)}.")
    lines += [
        f"{'Bonus guess' if chance.turn.bonus else 'Guess'} by {names[chance.turn.team]}: "
        f"{', '.join(chance.words) or 'judged by the table'}. {chance.right} right."
        for chance in round.chances
    ]
    lines += [*audit.report(state, round), _points(points)]
    facts = {
        "playing": names[round.playing],
        "drama": drama and {"text": drama.text, "characters": drama.characters},
        "twist": round.twist and round.twist.text,
        "keywords": [keyword.text for keyword in round.keywords],
        "uses": [
            {
                "keyword": entry.use.keyword,
                "start": entry.use.start,
                "context": entry.use.context,
                "near": entry.near,
                "counted": entry.counted,
            }
            for entry in audit.entries(round)
        ],
        "added_uses": round.added,
        "guesses": [
            {"by": names[c.turn.team], "words": c.words, "right": c.right, "bonus": c.turn.bonus}
            for c in round.chances
        ],
        "points": points,
    }
    return Round(index + 1, heading, True, _told(lines), facts)


def _bluffing(state: balderdash.State, index: int) -> Round:
    round, names = state.rounds[index], state.names
    leader = None if round.leader is None else names[round.leader]
    heading = printable(f"Round {index + 1}: led by {leader or 'the Dealer'}")
    if not round.revealed or not round.prompt:
        return Round(index + 1, heading)
    prompt = round.prompt
    points: Counter[str] = Counter()
    for gain in balderdash_scoring.earned(round):
        points[names[gain.seat]] += gain.points
    votes = {names[seat]: number for seat, number in sorted(round.votes.items())}
    lines: list[str | Say] = [say(f"prompt_{prompt.category}", prompt=prompt.text)]
    if votes:
        lines.append(f"Votes: {', '.join(f'{name} for {n}' for name, n in votes.items())}.")
    lines += reveal.report(state, index)
    if prompt.source:
        lines.append(f"Source: {prompt.source}")
    facts = {
        "leader": leader,
        "category": prompt.category,
        "prompt": prompt.text,
        "truth": prompt.answer,
        "source": prompt.source,
        "thrown_away": round.thrown,
        "answers": [
            {"number": n, "text": a.text, "true": a.true, "by": state.roster.named(a.authors)}
            for n, a in enumerate(round.answers, 1)
        ],
        "close": state.roster.named(sorted(round.close)),
        "votes": votes,
        "points": dict(points),
    }
    return Round(index + 1, heading, True, _told([*lines, _points(points)]), facts)


def _points(points: dict[str, int]) -> str:
    gains = ", ".join(f"{counted(n, 'point')} to {name}" for name, n in points.items() if n)
    return f"Result: {gains or 'no points'}."


def _told(lines: Iterable[str | Say]) -> tuple[str, ...]:
    return tuple(printable(_worded(line) if isinstance(line, Say) else line) for line in lines)


def _worded(line: Say) -> str:
    return Script(seed=0).line(line).shown  # a fresh script words a line the same each time
