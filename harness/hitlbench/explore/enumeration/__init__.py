"""Enumerates the sequences of a sweep. A sequence is a tuple of words, as `words` lists them."""
