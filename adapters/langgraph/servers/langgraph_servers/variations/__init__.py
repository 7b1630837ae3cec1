"""Variations that have a file of their own. No recipe as it stands imports them."""
