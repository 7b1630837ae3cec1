"""The code to paste. Each file imports only Agent Framework and the standard library."""
