"""The games as pure functions: no audio, clock, files, network or wording."""
