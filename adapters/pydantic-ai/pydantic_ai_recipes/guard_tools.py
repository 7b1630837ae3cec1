"""Reads an agent's tools for `hitlbench init`. It must load without the framework."""

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Any

from hitlbench.plugin.survey.reader import HeldTool, Inside, Reader


async def _parts(agent: Any, inside: Inside) -> AsyncIterator[object]:
    yield agent.output_type  # An output function may hand over to another agent.
    for toolset in agent.toolsets:
        async for tool in _tools(toolset):
            yield tool


async def _tools(toolset: Any) -> AsyncIterator[HeldTool]:
    """A toolset lists its own tools only for a run, with that run's `deps`."""
    from pydantic_ai import toolsets

    if isinstance(toolset, toolsets.FunctionToolset):
        for name, each in toolset.tools.items():
            yield HeldTool(name, each.function, each.requires_approval)
    elif isinstance(toolset, toolsets.CombinedToolset):
        for member in toolset.toolsets:
            async for tool in _tools(member):
                yield tool
    elif isinstance(toolset, toolsets.WrapperToolset):
        async for tool in _tools(toolset.wrapped):
            if isinstance(toolset, toolsets.PrefixedToolset):
                tool = replace(tool, name=f"{toolset.prefix}_{tool.name}")
            elif isinstance(toolset, toolsets.RenamedToolset):
                renamed = {old: new for new, old in toolset.name_map.items()}
                tool = replace(tool, name=renamed.get(tool.name, tool.name))
            elif isinstance(toolset, toolsets.ApprovalRequiredToolset):
                tool = replace(tool, asks=True)
            yield tool
    elif any(kind.__name__ == "MCPToolset" for kind in type(toolset).__mro__):
        async with toolset:
            hosted = await toolset.list_tools()
        for each in hosted:
            yield HeldTool(each.name, mcp=each.name)


READER = Reader(["pydantic_ai.agent:AbstractAgent"], _parts)
