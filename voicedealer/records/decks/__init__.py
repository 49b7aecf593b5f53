"""Decks of cards: the ones that ship, and people's own."""

from voicedealer.records.decks.choosing import for_game, keywords_of
from voicedealer.records.decks.shuffling import piles, prompts

__all__ = ["for_game", "keywords_of", "piles", "prompts"]
