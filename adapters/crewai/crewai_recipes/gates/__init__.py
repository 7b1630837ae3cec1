"""The part of the recipe to paste. It imports only CrewAI and the standard library."""
