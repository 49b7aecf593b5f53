"""The deck format: its kinds of card, its columns and its limits."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from voicedealer.engine.cards import Card, Category, Drama, Keyword, Prompt, Twist

LARGEST_FILE_MB = 20
MOST_ROWS = 50_000
MOST_CELLS = 1_000_000
LONGEST_TEXT = 500
LONGEST_KEYWORD = 40
MOST_SPELLINGS = 10

KINDS = {
    "bhasadd": ("drama", "keyword", "twist"),
    "balderdash": tuple(category.value for category in Category),
}
COLUMNS = {
    "bhasadd": ("kind", "text", "character 1", "character 2", "heard as", "say as"),
    "balderdash": ("kind", "text", "answer", "source", "say as"),
}
GAME_OF = {kind: game for game, kinds in KINDS.items() for kind in kinds}

# Besides its text: the columns that each kind must fill, and those that it may.
NEEDS = {"drama": ("character 1", "character 2"), "keyword": (), "twist": ()} | dict.fromkeys(
    KINDS["balderdash"], ("answer",)
)
ALLOWS = {"drama": (), "keyword": ("heard as", "say as"), "twist": ()} | dict.fromkeys(
    KINDS["balderdash"], ("source", "say as")
)

_KIND_NAMES = {kind.removesuffix("s"): kind for kind in GAME_OF} | {
    "film": "movies",
    "person": "people",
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
    return card.category.value if isinstance(card, Prompt) else type(card).__name__.lower()


def identity(card: Card) -> tuple[str, str]:
    """Two cards that agree in this are one card."""
    return kind_of(card), card.text.casefold()


def sizes(game: str, cards: Iterable[Card]) -> dict[str, int]:
    counts = Counter(map(kind_of, cards))
    return {kind: counts[kind] for kind in KINDS[game]}


def cells_of(card: Card) -> dict[str, str]:
    own = {"kind": kind_of(card), "text": card.text}
    match card:
        case Drama(_, (first, second)):
            return own | {"character 1": first, "character 2": second}
        case Keyword():
            return own | {"heard as": "|".join(card.heard_as), "say as": card.say_as}
        case Prompt():
            return own | {"answer": card.answer, "source": card.source, "say as": card.say_as}
        case Twist():
            return own


def _bare(cell: str) -> str:
    plain = unicodedata.normalize("NFKC", cell).casefold()
    return re.sub(r"[\s_:.-]", "", plain).removesuffix("s")
