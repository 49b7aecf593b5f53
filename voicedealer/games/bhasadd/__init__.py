"""BHASADD: the rulebook and the house rules."""
