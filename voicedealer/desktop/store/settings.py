"""The settings that are remembered from one evening to the next."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from voicedealer.desktop.store.database import StoreProblem, opened

DEFAULTS: dict[str, Any] = {
    "voice": None,
    "rate": None,
    "volume": 100,
    "input": None,
    "output": None,
    "private_output": None,
    "screen_reader": False,
    "timers": "1",
    "brief": False,
}


def stored() -> dict[str, Any]:
    with opened() as db:
        rows = db.execute("SELECT name, data FROM settings").fetchall()
    return {name: json.loads(data) for name, data in rows if name in DEFAULTS}


def remember(chosen: Mapping[str, Any]) -> None:
    # The game says so itself if the store can't be written.
    with suppress(StoreProblem), opened() as db:
        rows = [(name, json.dumps(value)) for name, value in chosen.items()]
        db.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)


def forget() -> None:
    with opened() as db:
        db.execute("DELETE FROM settings")
