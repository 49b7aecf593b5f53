"""From one game's format-1 rows to its format-2 rows."""

import json
from itertools import pairwise
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from voicedealer.records.format1 import events
from voicedealer.records.format1.balderdash import account as balderdash_account
from voicedealer.records.format1.balderdash import rules as balderdash
from voicedealer.records.format1.balderdash.state import State as BalderdashState
from voicedealer.records.format1.bhasadd import account as bhasadd_account
from voicedealer.records.format1.bhasadd import rules as bhasadd
from voicedealer.records.format1.bhasadd.state import State as BhasaddState
from voicedealer.records.format1.host import Game, Huddle, Rules
from voicedealer.records.format1.wording import printable

_GAMES: dict[str, tuple[TypeAdapter[Any], Rules, Any]] = {
    "bhasadd": (TypeAdapter(BhasaddState), bhasadd, bhasadd_account),
    "balderdash": (TypeAdapter(BalderdashState), balderdash, balderdash_account),
}
_HUDDLE = TypeAdapter(Huddle)

Rows = list[tuple[str, str]]


class Converted(NamedTuple):
    status: str
    scores: str
    revealed: int
    parts: list[tuple[str, int, str]]  # kind, number and data


def convert(
    name: str, status: str, opening: str, log: Rows, notes: Rows, *, last: bool
) -> Converted:
    reader, rules, account = _GAMES[name]
    start = json.loads(opening)
    state = rules.begin(reader.validate_python(start["state"]))
    game = Game(rules, state, _HUDDLE.validate_python(start["huddle"]))
    for kind, data in log:
        game.step(events.read(kind, data))
    state, noted = game.state, {note: json.loads(data) for note, data in notes}
    # Format 1 would not resume a game before its first deal, whatever people had set up.
    if status == "new" and last and (game.touched or _seated(noted)):
        status = "playing"

    def rounds(state: Any, kept: int) -> list[dict[str, Any]]:
        return [vars(round) | account.frozen(round) for round in state.rounds[kept:]]

    def step(state: Any, kept: int) -> dict[str, Any]:
        return {"kept": kept, "state": _bare(state) | {"rounds": rounds(state, kept)}}

    parts = {
        "state": [_bare(state)],
        "round": rounds(state, 0),
        "record": [account.record(state, n, round) for n, round in enumerate(state.rounds, 1)],
        "table": [{"way": game.huddle.way, "undid": game.undid, "notes": noted}],
    }
    if status != "finished":
        parts["piles"] = [state.piles if name == "bhasadd" else state.prompts]
        parts["past"] = [step(a, _shared(a, b)) for a, b in pairwise([*game.past, state])]
        parts["undone"] = [step(later, 0) for later in game.undone]
    return Converted(
        status,
        _to_json([_standing(state, *score) for score in enumerate(rules.scores(state))]),
        sum(round.revealed for round in state.rounds),
        [(kind, n, _to_json(part)) for kind in parts for n, part in enumerate(parts[kind])],
    )


def _seated(notes: dict[str, Any]) -> bool:
    devices = notes.get("seating", {}).get("devices", ())
    return any(device.get("place") is not None for device in devices)


def _standing(state: Any, seat: int, points: int) -> dict[str, Any]:
    return {
        "name": printable(state.roster.names[seat]),
        "points": points,
        "corrected_by": sum(change for whose, change in state.corrections if whose == seat),
        "left": seat in state.roster.gone,
    }


def _bare(state: Any) -> dict[str, Any]:
    return {k: v for k, v in vars(state).items() if k not in ("rounds", "piles", "prompts")}


def _shared(earlier: Any, later: Any) -> int:
    """How many leading rounds need not be written again. The last one always is."""
    same = [a is b or a == b for a, b in zip(earlier.rounds[:-1], later.rounds, strict=False)]
    return [*same, False].index(False)


def _to_json(value: object) -> str:
    def plain(item: object) -> object:
        return sorted(item) if isinstance(item, frozenset) else vars(item)

    return json.dumps(value, default=plain, separators=(",", ":"))
