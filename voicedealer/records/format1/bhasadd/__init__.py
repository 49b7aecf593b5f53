"""BHASADD, as format 1 played it."""
