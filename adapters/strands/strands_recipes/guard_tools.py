"""Reads an agent's tools for `hitlbench init`. It must load without the framework."""

from collections.abc import AsyncIterator
from typing import Any

from hitlbench.plugin.survey.reader import HeldTool, Inside, Reader


async def _parts(agent: Any, inside: Inside) -> AsyncIterator[object]:
    from strands.vended_interventions.hitl import HumanInTheLoop

    allowed = [getattr(each, "_allowed_tools", {"*"}) for each in inside(agent, HumanInTheLoop)]
    for name, tool in agent.tool_registry.registry.items():
        asks = any(f"!{name}" in each or each.isdisjoint({name, "*"}) for each in allowed)
        hosted = getattr(tool, "mcp_tool", None)
        yield HeldTool(name, tool, asks, hosted and hosted.name)


READER = Reader(["strands:Agent"], _parts, lent={"session_manager": None, "session_id": "init"})
