"""The publishing desk of a newsroom."""
