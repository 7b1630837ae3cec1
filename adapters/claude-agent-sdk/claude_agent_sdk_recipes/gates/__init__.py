"""The part of each recipe to paste. It imports only the SDK, anyio and the standard library."""
