"""The prompts, in their five categories."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from voicedealer.engine.cards import TALLEST_PILE, Kind, Shuffle


class Category(StrEnum):
    """In the order of the die."""

    WORDS = auto()
    PEOPLE = auto()
    INITIALS = auto()
    MOVIES = auto()
    DATES = auto()


@dataclass(frozen=True)
class Prompt:
    """One of the five on a card."""

    category: Category
    text: str
    answer: str
    source: str = ""
    say_as: str = ""

    def cells(self) -> dict[str, str]:
        more = {"answer": self.answer, "source": self.source, "say as": self.say_as}
        return {"kind": self.category.value, "text": self.text, **more}


def _prompt(row: Mapping[str, str]) -> Prompt:
    optional = (row.get("source", ""), row.get("say as", ""))
    return Prompt(Category(row["kind"]), row["text"], row["answer"], *optional)


_SYNONYMS = {"movies": ("film",), "people": ("person",)}
KINDS = tuple(
    Kind(category.value, _prompt, ("answer",), ("source", "say as"), _SYNONYMS.get(category, ()))
    for category in Category
)


def pile(shuffle: Shuffle) -> tuple[Prompt, ...]:
    """Each category keeps its share of the pile, however large the others are."""
    prompts = shuffle.pile(Prompt)
    share = TALLEST_PILE // len({prompt.category for prompt in prompts})
    taken: Counter[Category] = Counter()
    kept = []
    for prompt in prompts:
        taken[prompt.category] += 1
        if taken[prompt.category] <= share:
            kept.append(prompt)
    return tuple(kept)
