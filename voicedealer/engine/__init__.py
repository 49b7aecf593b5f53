"""What every game shares, as pure functions: no audio, clock, files, network or wording."""
