"""The approval recipe of Deep Agents, on the glue of the LangGraph adapter."""
