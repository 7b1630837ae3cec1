"""Reads an agent's tools for `hitlbench init`. It must load without the framework."""

from collections.abc import AsyncIterator
from contextlib import nullcontext
from typing import Any

from hitlbench.plugin.survey.reader import HeldTool, Inside, Reader


async def _parts(agent: Any, inside: Inside) -> AsyncIterator[object]:
    yield agent.handoffs
    for tool in agent.tools:
        held = getattr(tool, "on_invoke_tool", None)
        yield HeldTool(tool.name, held, bool(getattr(tool, "needs_approval", False)))
    for server in agent.mcp_servers:
        async with server if getattr(server, "session", True) is None else nullcontext():
            # A filter may ask for a run's context, which the session's own list does without.
            static = not callable(getattr(server, "tool_filter", None))
            hosted = (
                await server.list_tools() if static else (await server.session.list_tools()).tools
            )
        for tool in hosted:
            yield HeldTool(tool.name, mcp=tool.name)


READER = Reader(["agents:Agent"], _parts)
