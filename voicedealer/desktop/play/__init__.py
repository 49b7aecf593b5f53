"""From the flags of `play` to a running table."""
