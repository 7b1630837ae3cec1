"""An assistant for the accounts department."""
