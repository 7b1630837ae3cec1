"""The part of each recipe to paste. It imports only the SDK and the standard library."""
