"""The office of a letting agent."""
