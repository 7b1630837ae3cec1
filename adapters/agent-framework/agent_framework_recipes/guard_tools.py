"""Reads an agent's tools for `hitlbench init`. It must load without the framework."""

from collections.abc import AsyncIterator
from contextlib import nullcontext
from typing import Any

from hitlbench.plugin.survey.reader import HeldTool, Inside, Reader


async def _parts(agent: Any, inside: Inside) -> AsyncIterator[object]:
    for tool in agent.default_options.get("tools") or ():
        if name := getattr(tool, "name", None):
            yield HeldTool(name, getattr(tool, "func", None), _asks(tool))
    for server in agent.mcp_tools:
        async with nullcontext() if server.is_connected else server:
            hosted = list(server.functions)
        for tool in hosted:
            remote = (tool.additional_properties or {}).get("_mcp_remote_name", tool.name)
            yield HeldTool(tool.name, None, _asks(tool), remote)


def _asks(tool: Any) -> bool:
    return getattr(tool, "approval_mode", None) == "always_require"


READER = Reader(["agent_framework:Agent"], _parts)
