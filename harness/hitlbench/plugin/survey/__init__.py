"""Finds an app's agents and tools without running any, and writes its first test file."""
