"""Which cards a game is played with."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from voicedealer.engine.cards import Card, Keyword
from voicedealer.errors import Problem
from voicedealer.language.hardness import hard_to_hear
from voicedealer.printable import printable
from voicedealer.records.decks import layout, library


def for_game(game: str, chosen: Sequence[str]) -> list[Card]:
    held: list[Card] = []
    for choice in chosen:
        deck = library.load(choice)
        if deck.game != game:
            raise Problem(
                f"{printable(choice)} is a deck for {deck.game}. "
                f"Use it with `voicedealer play {deck.game}`."
            )
        held += deck.cards if library.is_shipped(choice) else map(_weighed, deck.cards)
    return _completed(game, held)


def keywords_of(chosen: Sequence[str]) -> list[str]:
    """Every Keyword that could be dealt: the same list, whatever is."""
    held = [card for choice in chosen for card in library.load(choice).cards]
    return sorted(card.text for card in _completed("bhasadd", held) if isinstance(card, Keyword))


def _completed(game: str, held: list[Card]) -> list[Card]:
    """A BHASADD round needs all three kinds; Balderdash can do without a category."""
    if game == "bhasadd" or not held:
        kinds = set(map(layout.kind_of, held))
        held = held + [c for c in library.shipped(game).cards if layout.kind_of(c) not in kinds]
    return _once_each(held)


def _once_each(cards: Iterable[Card]) -> list[Card]:
    first: dict[tuple[str, str], Card] = {}
    for card in cards:
        first.setdefault(layout.identity(card), card)
    return list(first.values())


def _weighed(card: Card) -> Card:
    return replace(card, hard=True) if isinstance(card, Keyword) and hard_to_hear(card) else card
