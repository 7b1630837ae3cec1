"""The approval recipes of the Claude Agent SDK."""
