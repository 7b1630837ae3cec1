"""The part of the recipe to paste. It imports only Deep Agents and the standard library."""
