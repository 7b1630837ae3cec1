"""Recipes on the servers that a Pydantic AI agent is deployed behind."""
