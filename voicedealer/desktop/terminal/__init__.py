"""Plain lines out, keys in."""
