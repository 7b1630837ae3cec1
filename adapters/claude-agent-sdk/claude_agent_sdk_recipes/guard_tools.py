"""Reads the options' tools for `hitlbench init`. It must load without the framework."""

from collections.abc import AsyncIterator
from typing import Any

from hitlbench.plugin.survey.reader import HeldTool, Inside, Reader


async def _parts(options: Any, inside: Inside) -> AsyncIterator[object]:
    from claude_agent_sdk import SdkMcpTool

    prompts = bool(options.can_use_tool) and options.permission_mode != "bypassPermissions"
    servers = options.mcp_servers if isinstance(options.mcp_servers, dict) else {}
    for server, config in servers.items():
        for tool in inside(config, SdkMcpTool):
            name = f"mcp__{server}__{tool.name}"
            rules = {name, f"mcp__{server}", f"mcp__{server}__*"}
            yield HeldTool(name, tool, prompts and rules.isdisjoint(options.allowed_tools))


READER = Reader(["claude_agent_sdk:ClaudeAgentOptions"], _parts, lent={"ask": None})
