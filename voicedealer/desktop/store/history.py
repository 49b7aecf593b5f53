"""Listing and deleting saved games, without replaying any."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from voicedealer.desktop.store.database import opened, path


@dataclass(frozen=True)
class Summary:
    id: int
    game: str
    status: str  # playing, finished, abandoned or damaged
    started: datetime | None = None
    scores: tuple[tuple[str, int], ...] = ()  # the highest first


def summaries() -> list[Summary]:
    """Every game that got as far as being played, the oldest first."""
    if not path().exists():
        return []
    with opened() as db:
        rows = db.execute(
            "SELECT id, game, status, started, scores FROM games WHERE status != 'new' ORDER BY id"
        )
        return [_summary(*row) for row in rows]


def delete(ids: Collection[int] | None) -> None:
    """None deletes every game, those that were set up and never played too."""
    with opened() as db:
        if ids is None:
            db.execute("DELETE FROM games")
        else:
            db.executemany("DELETE FROM games WHERE id = ?", [(id,) for id in ids])


def _summary(id: int, game: str, status: str, started: str, scores: str) -> Summary:
    try:
        standings = [(str(name), int(points)) for name, points in json.loads(scores)]
        ranked = tuple(sorted(standings, key=lambda standing: -standing[1]))
        return Summary(id, game, status, datetime.fromisoformat(started), ranked)
    except (TypeError, ValueError):  # it stays in the list, so that it can be deleted
        return Summary(id, game, "damaged")
