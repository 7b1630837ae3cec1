"""A newsroom's research assistant."""
