"""A tiny third game, to show that one folder and one registry entry are all that a game needs."""
