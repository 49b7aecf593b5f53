"""Looking back at saved games."""
