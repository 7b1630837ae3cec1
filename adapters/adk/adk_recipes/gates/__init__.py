"""The part of each recipe to paste. Each file imports only ADK and the standard library."""
