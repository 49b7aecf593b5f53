"""What a game says about its cards, and how its piles are shuffled."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

TALLEST_PILE = 600  # more than any evening uses; the piles are stored with each game


class Card(Protocol):
    @property
    def text(self) -> str: ...

    def cells(self) -> dict[str, str]:
        """Its row in a deck, by column, starting with its kind and its text."""


C = TypeVar("C", bound=Card)


@dataclass(frozen=True)
class Kind:
    name: str
    make: Callable[[Mapping[str, str]], Card]  # from its row
    needs: tuple[str, ...] = ()  # the columns that it must fill, besides its text
    allows: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    essential: bool = False  # a deck that has none is made up with ours


@dataclass(frozen=True)
class Shuffle:
    cards: Sequence[Card]
    seed: int
    times_dealt: Mapping[str, int]

    def pile(self, kind: type[C]) -> tuple[C, ...]:
        """The least dealt cards lie on top, so none repeats until its pile is used up."""
        chosen = [card for card in self.cards if isinstance(card, kind)]
        random.Random(f"{self.seed} {kind.__name__}").shuffle(chosen)
        return tuple(sorted(chosen, key=lambda card: self.times_dealt.get(card.text, 0)))


@dataclass(frozen=True)
class Keyword:
    """A word for the ears to count."""

    text: str
    heard_as: tuple[str, ...] = ()  # homophones and other spellings of the same word
    say_as: str = ""  # a respelling for the Dealer's voice
    hard: bool = False  # the ears may well miss it

    def cells(self) -> dict[str, str]:
        heard_as = "|".join(self.heard_as)
        return {"kind": "keyword", "text": self.text, "heard as": heard_as, "say as": self.say_as}
