"""The IT help desk of a company."""
