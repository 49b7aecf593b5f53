"""The one loop, as `(input, now) -> outputs`. It does no I/O, so it runs anywhere."""
