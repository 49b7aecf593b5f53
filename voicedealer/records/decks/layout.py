"""The deck format: its kinds of card, its columns and its limits."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from voicedealer import games
from voicedealer.engine.cards import Card, Kind

LARGEST_FILE_MB = 20
MOST_ROWS = 50_000
MOST_CELLS = 1_000_000
LONGEST_TEXT = 500
LONGEST_KEYWORD = 40
MOST_SPELLINGS = 10

KINDS: dict[str, dict[str, Kind]] = {
    game: {kind.name: kind for kind in games.part(game, "cards").KINDS} for game in games.FOLDERS
}
GAME_OF = {kind: game for game, kinds in KINDS.items() for kind in kinds}
COLUMNS = {
    game: ("kind", "text", *dict.fromkeys(c for k in kinds.values() for c in k.needs + k.allows))
    for game, kinds in KINDS.items()
}

_KIND_NAMES = {
    name: kind.name
    for kinds in KINDS.values()
    for kind in kinds.values()
    for name in (kind.name.removesuffix("s"), *kind.synonyms)
}
_SYNONYMS = {
    "type": "kind",
    "category": "kind",
    "card": "text",
    "prompt": "text",
    "truth": "answer",
    "meaning": "answer",
}
_COLUMN_NAMES = {
    column.replace(" ", "").removesuffix("s"): column
    for columns in COLUMNS.values()
    for column in columns
} | _SYNONYMS


def kind_named(cell: str) -> str | None:
    return _KIND_NAMES.get(_bare(cell))


def column_named(cell: str) -> str | None:
    return _COLUMN_NAMES.get(_bare(cell))


def kind_of(card: Card) -> str:
    return card.cells()["kind"]


def identity(card: Card) -> tuple[str, str]:
    """Two cards that agree in this are one card."""
    return kind_of(card), card.text.casefold()


def sizes(game: str, cards: Iterable[Card]) -> dict[str, int]:
    counts = Counter(map(kind_of, cards))
    return {kind: counts[kind] for kind in KINDS[game]}


def _bare(cell: str) -> str:
    plain = unicodedata.normalize("NFKC", cell).casefold()
    return re.sub(r"[\s_:.-]", "", plain).removesuffix("s")
