"""Reads an agent's tools for `hitlbench init`. It must load without the framework."""

from collections.abc import AsyncIterator
from contextlib import nullcontext
from typing import Any

from hitlbench.plugin.survey.reader import HeldTool, Inside, Reader


async def _parts(agent: Any, inside: Inside) -> AsyncIterator[object]:
    from agno.tools import Function, Toolkit

    yield getattr(agent, "members", None)
    for tool in agent.tools if isinstance(agent.tools, list) else ():
        if isinstance(tool, Toolkit):
            async for each in _toolkit(tool):
                yield each
        elif isinstance(tool, Function):
            yield HeldTool(tool.name, tool.entrypoint, bool(tool.requires_confirmation))
        elif callable(tool):
            yield HeldTool(tool.__name__, tool)


async def _toolkit(kit: Any) -> AsyncIterator[HeldTool]:
    hosted = any(kind.__name__ == "MCPTools" for kind in type(kit).__mro__)
    async with kit if hosted and not kit.initialized else nullcontext():
        functions = dict(kit.get_async_functions())
    prefix = f"{kit.tool_name_prefix}_" if hosted and kit.tool_name_prefix else ""
    for name, each in functions.items():
        mcp = name.removeprefix(prefix) if hosted else None
        yield HeldTool(name, each.entrypoint, bool(each.requires_confirmation), mcp)


READER = Reader(["agno.agent:Agent", "agno.team:Team"], _parts, lent={"db": None})
