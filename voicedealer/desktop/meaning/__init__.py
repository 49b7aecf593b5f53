"""Judges which of Beyond Balderdash's bluffs are very close to the truth."""

from voicedealer.desktop.meaning.comparer import Comparer, open_comparer

__all__ = ["Comparer", "open_comparer"]
