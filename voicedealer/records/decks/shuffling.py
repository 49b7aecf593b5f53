"""From a game's cards to the piles that it is dealt from."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from voicedealer.engine.cards import Card, Category, Drama, Keyword, Prompt, Twist
from voicedealer.errors import Problem

if TYPE_CHECKING:
    from voicedealer.games.bhasadd.state import Piles

C = TypeVar("C", bound=Card)

TALLEST_PILE = 600  # more than any evening uses; the piles are stored with each game
FEWEST_KEYWORDS = 4  # a hand, and one to skip to


def prompts(cards: Sequence[Card], seed: int, times_dealt: Mapping[str, int]) -> tuple[Prompt, ...]:
    """Each category keeps its share of the pile, however large the others are."""
    pile = _pile(cards, Prompt, seed, times_dealt)
    categories = len({prompt.category for prompt in pile})
    taken: Counter[Category] = Counter()
    kept = []
    for prompt in pile:
        taken[prompt.category] += 1
        if taken[prompt.category] * categories <= TALLEST_PILE:
            kept.append(prompt)
    return tuple(kept)


def piles(cards: Sequence[Card], seed: int, times_dealt: Mapping[str, int]) -> "Piles":
    # Imported here so that listing the decks does not wait for the rules and the script.
    from voicedealer.games.bhasadd.state import Piles
    from voicedealer.records.decks.sounding import dealers_own, enough_keywords

    usable = (card for card in _pile(cards, Keyword, seed, times_dealt) if not dealers_own(card))
    keywords = tuple(islice(usable, TALLEST_PILE))
    if not enough_keywords(keywords, FEWEST_KEYWORDS):
        raise Problem(
            f"A game needs {FEWEST_KEYWORDS} Keywords that sound unlike each other and the "
            "Dealer's own words. Add some, or mix in ours with --deck bhasadd."
        )
    return Piles(
        _pile(cards, Drama, seed, times_dealt)[:TALLEST_PILE],
        keywords,
        _pile(cards, Twist, seed, times_dealt)[:TALLEST_PILE],
    )


def _pile(
    cards: Sequence[Card], kind: type[C], seed: int, times_dealt: Mapping[str, int]
) -> tuple[C, ...]:
    """The least dealt cards lie on top, so none repeats until its pile is used up."""
    chosen = [card for card in cards if isinstance(card, kind)]
    random.Random(f"{seed} {kind.__name__}").shuffle(chosen)
    return tuple(sorted(chosen, key=lambda card: times_dealt.get(card.text, 0)))
