"""Recipes on the server that comes with Agno."""
