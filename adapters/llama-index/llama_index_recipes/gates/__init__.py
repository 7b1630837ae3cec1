"""The part of the recipe to paste. It imports only LlamaIndex and the standard library."""
