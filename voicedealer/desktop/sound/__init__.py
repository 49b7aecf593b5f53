"""The computer's sound devices."""
