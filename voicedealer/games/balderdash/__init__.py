"""Beyond Balderdash: the rulebook and the house rules."""
