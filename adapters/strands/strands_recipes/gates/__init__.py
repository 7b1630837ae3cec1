"""The part of the recipe to paste. It imports only Strands and the standard library."""
