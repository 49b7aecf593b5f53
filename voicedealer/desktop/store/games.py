"""Starting a saved game, and replaying one from its log."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Any, get_args

from voicedealer.desktop.store.database import StoreProblem, opened
from voicedealer.desktop.store.journal import Journal, to_json
from voicedealer.engine import host
from voicedealer.engine.effects import Effect
from voicedealer.engine.events import Event
from voicedealer.engine.game import Game, Rules, begin
from voicedealer.engine.huddle import Huddle
from voicedealer.games.balderdash.rulebook import RULES as BALDERDASH
from voicedealer.games.balderdash.state import State as BalderdashState
from voicedealer.games.bhasadd.rulebook import RULES as BHASADD
from voicedealer.games.bhasadd.state import State as BhasaddState

GAMES: dict[str, tuple[Rules[Any], type]] = {
    BHASADD.name: (BHASADD, BhasaddState),
    BALDERDASH.name: (BALDERDASH, BalderdashState),
}
_EVENTS = {kind.__name__: kind for kind in get_args(Event)}


@dataclass(frozen=True)
class Saved:
    game: Game[Any]
    journal: Journal


def start(name: str, state: object, huddle: Huddle, brief: bool) -> tuple[Saved, list[Effect]]:
    """The opening holds the cards themselves, so a deck can be edited without harming a game."""
    game, effects = begin(GAMES[name][0], state, huddle, brief=brief)
    opening = to_json({"state": state, "huddle": huddle, "brief": brief})
    return Saved(game, Journal(game, opening)), effects


def unfinished(name: str | None) -> int | None:
    """The last game that people played, if they did not finish it."""
    with opened() as db:
        last = db.execute(
            "SELECT id, status FROM games WHERE status != 'new' AND game = coalesce(?, game) "
            "ORDER BY id DESC",
            (name,),
        ).fetchone()
    return last[0] if last and last[1] != "finished" else None


def load(id: int) -> Saved:
    with opened() as db:
        row = db.execute("SELECT game, opening FROM games WHERE id = ?", (id,)).fetchone()
        log = db.execute("SELECT kind, data FROM events WHERE game = ? ORDER BY number", (id,))
        events = log.fetchall()
        notes = db.execute("SELECT name, data FROM notes WHERE game = ?", (id,)).fetchall()
    if row is None:
        raise StoreProblem(f"There is no game {id}. `voicedealer history` lists them.")
    try:
        rules, state_type = GAMES[row[0]]
        opening = json.loads(row[1])
        state, huddle = _read(state_type, opening["state"]), _read(Huddle, opening["huddle"])
        game, _ = begin(rules, state, huddle, brief=opening["brief"])
        for kind, data in events:
            game, _ = host.step(game, _read(_EVENTS[kind], json.loads(data)))
        kept = {name: json.loads(data) for name, data in notes}
    except (KeyError, ValueError):
        raise StoreProblem(
            f"Game {id} is damaged. `voicedealer history delete {id}` removes it."
        ) from None
    return Saved(game, Journal(game, row[1], id=id, written=len(events), notes=kept))


def times_dealt() -> dict[str, int]:
    with opened() as db:
        return dict(db.execute("SELECT card, times FROM dealt"))


def _read(kind: type, data: object) -> Any:
    return _reader(kind).validate_python(data)


@cache
def _reader(kind: type) -> Any:
    from pydantic import TypeAdapter  # slow to import, and only a replay needs it

    return TypeAdapter(kind)
