"""Reads an agent's tools for `hitlbench init`. It must load without the framework."""

from collections.abc import AsyncIterator
from typing import Any

from hitlbench.plugin.survey.reader import HeldTool, Inside, Reader


async def _parts(agent: Any, inside: Inside) -> AsyncIterator[object]:
    from google.adk.agents import BaseAgent, LlmAgent
    from google.adk.tools.base_toolset import BaseToolset

    yield agent.sub_agents if isinstance(agent, BaseAgent) else agent.root_agent
    if not isinstance(agent, LlmAgent):
        return
    try:
        tools = await agent.canonical_tools()
    finally:
        for toolset in (each for each in agent.tools if isinstance(each, BaseToolset)):
            await toolset.close()
    for tool in tools:
        held = getattr(tool, "func", None) or getattr(tool, "agent", None)
        hosted = getattr(tool, "raw_mcp_tool", None)
        asks = bool(getattr(tool, "_require_confirmation", False))
        yield HeldTool(tool.name, held, asks, hosted and hosted.name)


READER = Reader(["google.adk.agents:BaseAgent"], _parts, wrappers=["google.adk.apps:App"])
