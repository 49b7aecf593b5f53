"""The adapters for a computer. They decide nothing about a game."""
