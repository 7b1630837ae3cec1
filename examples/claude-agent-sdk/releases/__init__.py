"""An assistant that looks after releases."""
