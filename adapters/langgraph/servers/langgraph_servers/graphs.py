"""Builds an app's one agent from the library's parts."""

from typing import Any

from langgraph_recipes.gates.middleware import build_agent
from langgraph_recipes.models import chat_model
from langgraph_recipes.tools import hosted_tools, plain_tool

from hitlbench_shim import Setup


async def graph_for(setup: Setup, middleware: list[Any], checkpointer: Any) -> Any:
    agent, hosted = setup.app.root, await hosted_tools(setup)
    tools = [hosted[t.name] if t.mcp else plain_tool(t, setup.world) for t in agent.tools]
    return build_agent(chat_model(setup), tools, agent.instruction, checkpointer, middleware)
