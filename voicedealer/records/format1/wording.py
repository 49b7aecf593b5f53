"""How both games' records are worded."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_BREAKS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_INVISIBLE = re.compile("[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


def printable(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", _BREAKS.sub(" ", _COLOURS.sub("", text))).split())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def listed(items: Sequence[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def unrevealed(heading: str) -> dict[str, Any]:
    lines = ["This round was not revealed, so its cards and answers stay secret."]
    return {"heading": printable(heading), "revealed": False, "lines": lines, "facts": {}}


def revealed(heading: str, lines: Iterable[str], facts: dict[str, Any]) -> dict[str, Any]:
    gains = [f"{counted(n, 'point')} to {name}" for name, n in facts["points"].items() if n]
    told = [printable(line) for line in (*lines, f"Result: {', '.join(gains) or 'no points'}.")]
    return {"heading": printable(heading), "revealed": True, "lines": told, "facts": facts}
