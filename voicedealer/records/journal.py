"""A game as it is saved: its state, its steps for undo, and a record of each round.

Nothing is replayed. A round is worded once, and again only if people change it or a name.
"""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cache
from itertools import takewhile
from operator import ne
from typing import Any

from pydantic import TypeAdapter

from voicedealer.engine.effects import Say, Way
from voicedealer.engine.game import Game
from voicedealer.engine.huddle import Huddle
from voicedealer.engine.rules import Rules
from voicedealer.engine.state import State
from voicedealer.engine.undo import Difference
from voicedealer.language.script import worded
from voicedealer.records.history import Standing
from voicedealer.text import counted, printable

Notes = dict[str, Any]  # what the table keeps with a game or an evening
_SECRET = "This round was not revealed, so its cards and answers stay secret."


@dataclass(frozen=True)
class Saved:
    id: int | None = field(compare=False)  # the store gives it one
    game: str
    title: str
    started: str
    status: str  # new, playing, finished or abandoned
    scores: str  # JSON, like each of the parts
    revealed: int
    parts: Mapping[str, Sequence[str]] = field(kw_only=True)


@dataclass
class Journal:
    started: str
    id: int | None = None
    played: bool = False  # until people do something, it is not listed
    notes: Notes = field(default_factory=dict)
    names: tuple[str, ...] = ()  # as the records have them
    # For each part, what it was made from and its JSON.
    written: dict[tuple[str, int], tuple[object, str]] = field(default_factory=dict, repr=False)

    def saved(self, game: Game[Any]) -> Saved:
        state, parts = game.state, dict[str, list[str]]()
        renamed, self.names = any(map(ne, self.names, state.names)), state.names
        for kind, sources in _sources(game).items():
            for n, source in enumerate(sources):
                old, text = self.written.get((kind, n), (None, ""))
                same = text and (old is source or old == source)
                if not same or (renamed and kind == "record"):
                    text = to_json(record(game.rules, state, n) if kind == "record" else source)
                    self.written[kind, n] = (source, text)
                parts.setdefault(kind, []).append(text)
        table = {"way": game.huddle.way, "undid": game.undid, "notes": self.notes}
        parts |= {"state": [to_json(replace(state, rounds=()))], "table": [to_json(table)]}
        scores = [
            Standing(printable(name), points, state.corrected_by(seat), seat in state.roster.gone)
            for seat, (name, points) in enumerate(zip(state.names, state.scores, strict=True))
        ]
        status = "abandoned" if game.declined else "playing"
        status = "finished" if game.finished else status if self.played else "new"
        if game.over and not game.begun:  # it never began, so there is nothing to list or offer
            status, scores = "new", []
        about = (self.id, game.rules.name, game.rules.title, self.started, status, to_json(scores))
        return Saved(*about, sum(round.revealed for round in state.rounds), parts=parts)


def reopen(saved: Saved, rules: Rules[Any]) -> tuple[Game[Any], Journal]:
    parts = saved.parts
    rounds, table = [*map(json.loads, parts.get("round", ()))], json.loads(parts["table"][0])
    cards = {} if saved.status == "finished" else {"piles": json.loads(parts["piles"][0])}
    state = _state(rules, json.loads(parts["state"][0]) | cards | {"rounds": rounds})
    past, undone = (  # as far as the first damaged step
        tuple(_Step(rules, text) for text in takewhile(bool, parts.get(kind, [])[::-1]))[::-1]
        for kind in ("past", "undone")
    )
    huddle = Huddle(Way(table["way"]), ())
    game = Game(rules, state, huddle, past=past, undone=undone, undid=bool(table["undid"]))
    texts = {**parts, "past": [s.text for s in past], "undone": [s.text for s in undone]}
    written = {
        (kind, n): (source, text)
        for kind, sources in _sources(game).items()
        for n, (source, text) in enumerate(zip(sources, texts.get(kind, ()), strict=True))
    }
    played = saved.status != "new"
    return game, Journal(saved.started, saved.id, played, table["notes"], state.names, written)


def to_json(value: object) -> str:
    def plain(item: Any) -> object:
        if not is_dataclass(item):
            return sorted(item, key=to_json)
        # A state's cards are saved apart, and once.
        return {f.name: getattr(item, f.name) for f in fields(item) if f.name != "piles"}

    return json.dumps(value, default=plain, separators=(",", ":"))


@dataclass(frozen=True, eq=False)
class _Step:
    """Left as text until an undo reaches it, so that a long game opens as fast as a short one."""

    rules: Rules[Any]
    text: str

    def __call__(self, beside: State[Any]) -> State[Any]:
        data = json.loads(self.text)
        return Difference(data["kept"], _state(self.rules, data["state"]))(beside)


def _sources(game: Game[Any]) -> dict[str, Sequence[Any]]:
    state = game.state
    to_resume = {"piles": [state.piles], "past": game.past, "undone": game.undone}
    return {"round": state.rounds, "record": state.rounds, **({} if game.finished else to_resume)}


def record(rules: Rules[Any], state: State[Any], index: int) -> dict[str, Any]:
    told = rules.record(state, index)
    heading = printable(f"Round {index + 1}: {told.heading}")
    if not state.rounds[index].revealed:
        return {"heading": heading, "revealed": False, "lines": [_SECRET], "facts": {}}
    points: Counter[str] = Counter()
    for earned in state.rounds[index].earned:
        points[state.names[earned.seat]] += earned.points
    gains = ", ".join(f"{counted(n, 'point')} to {name}" for name, n in points.items() if n)
    lines = [_worded(line, rules) for line in (*told.lines, f"Result: {gains or 'no points'}.")]
    facts = {**told.facts, "points": points}
    return {"heading": heading, "revealed": True, "lines": lines, "facts": facts}


def _worded(line: str | Say, rules: Rules[Any]) -> str:
    return printable(line) if isinstance(line, str) else worded(line, rules.folder)


_reader: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def _state(rules: Rules[Any], data: dict[str, Any]) -> State[Any]:
    rounds = tuple(map(_reader(rules.round).validate_python, data.pop("rounds")))
    state: State[Any] = _reader(rules.state).validate_python(data)
    return replace(state, rounds=rounds)
