"""The code to paste. Each file imports only the SDK and the standard library."""
