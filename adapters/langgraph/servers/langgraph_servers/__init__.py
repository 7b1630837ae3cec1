"""Recipes on the servers that a LangGraph agent is deployed behind."""
