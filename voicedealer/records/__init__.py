"""What is saved, and what is read from it: games, history and decks. No rules."""
