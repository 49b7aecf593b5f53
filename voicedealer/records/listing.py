"""A saved game in one line."""

from voicedealer.desktop.store.history import Summary, summaries
from voicedealer.errors import Problem
from voicedealer.printable import printable

_TITLES = {"bhasadd": "BHASADD", "balderdash": "Beyond Balderdash"}


def find(ids: list[int]) -> list[Summary]:
    known = {summary.id: summary for summary in summaries()}
    for id in ids:
        if id not in known:
            raise Problem(f"There is no game {id}. `voicedealer history` lists them.")
    return [known[id] for id in dict.fromkeys(ids)]


def heading(summary: Summary) -> str:
    when = f", {summary.started:%Y-%m-%d %H:%M}" if summary.started else ""
    status = "unfinished" if summary.status == "playing" else summary.status
    return printable(
        f"Game {summary.id}: {_TITLES.get(summary.game, summary.game)}{when}, {status}"
    )


def line(summary: Summary) -> str:
    scores = ", ".join(f"{printable(name)} {points}" for name, points in summary.scores)
    return f"{heading(summary)}. {scores}." if scores else f"{heading(summary)}."
