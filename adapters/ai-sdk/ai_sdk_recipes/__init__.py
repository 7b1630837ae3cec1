"""Starts the AI SDK's server, and passes commands to it."""
