"""An assistant for the engineer on call."""
