"""The part of the recipe to paste. It imports only Agno and the standard library."""
