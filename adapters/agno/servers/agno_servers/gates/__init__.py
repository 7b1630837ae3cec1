"""The part of each recipe to paste. A file here imports only the framework."""
