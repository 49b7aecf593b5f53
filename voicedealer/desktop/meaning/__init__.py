"""Judges which bluffs are very close to the truth."""
