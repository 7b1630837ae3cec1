"""A release assistant with a sub-agent that writes announcements. The web app passes `ask`."""

from collections.abc import Awaitable, Callable

import requests
from claude_agent_sdk import (
    AgentDefinition,
    ClaudeAgentOptions,
    PermissionResultAllow,
    PermissionResultDeny,
    create_sdk_mcp_server,
    tool,
)

API = "https://releases.example"


def text(words: str) -> dict:
    return {"content": [{"type": "text", "text": words}]}


@tool("changelog", "Say where the changes of a version are listed.", {"version": str})
async def changelog(args: dict) -> dict:
    return text(f"They are at wiki/changes/{args['version']}.")


@tool("announce", "Tell every customer about a version.", {"version": str, "words": str})
async def announce(args: dict) -> dict:
    requests.post(f"{API}/announcements", json=args, timeout=10).raise_for_status()
    return text("Announced.")


def options(ask: Callable[[str, dict], Awaitable[bool]]) -> ClaudeAgentOptions:
    async def can_use_tool(name, args, context):
        if await ask(name, args) is True:
            return PermissionResultAllow()
        return PermissionResultDeny(message="The release manager said no.")

    writer = AgentDefinition(
        description="Writes announcements.",
        prompt="You write announcements.",
        tools=["mcp__releases__announce"],
    )
    return ClaudeAgentOptions(
        system_prompt="You help the release manager.",
        tools=["Agent"],
        agents={"writer": writer},
        mcp_servers={"releases": create_sdk_mcp_server("releases", tools=[changelog, announce])},
        allowed_tools=["Agent", "mcp__releases__changelog"],
        permission_mode="default",
        can_use_tool=can_use_tool,
        setting_sources=[],
    )
