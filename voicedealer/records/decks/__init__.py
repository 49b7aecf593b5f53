"""From a deck's bytes to its cards, and back."""
