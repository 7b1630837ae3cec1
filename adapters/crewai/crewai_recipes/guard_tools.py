"""Reads a crew's tools for `hitlbench init`. It must load without the framework."""

from collections.abc import AsyncIterator
from typing import Any

from hitlbench.plugin.survey.reader import HeldTool, Inside, Reader


async def _parts(holder: Any, inside: Inside) -> AsyncIterator[object]:
    """A gate is a hook of the app's own, so no tool is known to ask."""
    from crewai import Crew
    from crewai.utilities.string_utils import sanitize_tool_name

    if isinstance(holder, Crew):
        for agent in (*holder.agents, holder.manager_agent):
            yield agent
        held = {id(tool) for agent in holder.agents for tool in agent.tools or ()}
        tools = [tool for task in holder.tasks for tool in task.tools or () if id(tool) not in held]
    else:
        tools = holder.tools or []
    for tool in tools:
        yield HeldTool(sanitize_tool_name(tool.name), tool)


READER = Reader(["crewai:Crew", "crewai:Agent"], _parts)
