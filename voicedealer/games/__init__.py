"""The registry. A game is one folder, and its one entry here."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from voicedealer.engine.rules import Rules

FOLDERS = {  # the first is the default
    "bhasadd": "voicedealer.games.bhasadd",
    "balderdash": "voicedealer.games.balderdash",
}
DEFAULT = next(iter(FOLDERS))


def part(game: str, module: str) -> Any:
    """Imported on demand, so that listing the decks waits for no rules."""
    return import_module(f"{FOLDERS[game]}.{module}")


def rules(game: str) -> "Rules[Any]":
    return cast("Rules[Any]", part(game, "rulebook").RULES)
