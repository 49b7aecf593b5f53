"""Beyond Balderdash, as format 1 played it."""
