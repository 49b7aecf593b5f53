"""Lines to words, and words to samples."""
