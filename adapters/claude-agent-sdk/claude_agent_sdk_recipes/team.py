"""Describes an app's agents and tools to the SDK, with no gate yet."""

from typing import Any

from claude_agent_sdk import (
    AgentDefinition,
    ClaudeAgentOptions,
    McpServerConfig,
    SdkMcpTool,
    create_sdk_mcp_server,
)

import hitlbench_shim as shim

from .isolation import AGENT_TOOL, isolated


def full_name(tool: shim.Tool) -> str:
    return f"mcp__{'hosted' if tool.mcp else 'app'}__{tool.name}"


def app_name(name: str) -> str:
    return name.removeprefix("mcp__app__").removeprefix("mcp__hosted__")


def team(setup: shim.Setup) -> ClaudeAgentOptions:
    """The main agent is offered every tool, since a sub-agent's are chosen from among its own."""
    app = setup.app
    local = [_local_tool(each, setup.world) for each in app.tools.values() if not each.mcp]
    servers: dict[str, McpServerConfig] = {"app": create_sdk_mcp_server("app", tools=local)}
    if any(each.mcp for each in app.tools.values()):
        servers["hosted"] = {"type": "http", "url": setup.world.mcp_url}
    options = ClaudeAgentOptions(
        system_prompt=app.root.instruction,
        mcp_servers=servers,
        agents={a.name: _sub_agent(a) for a in app.agents.values() if a is not app.root},
        include_partial_messages=setup.stream,
    )
    return isolated(options, setup.store.directory, setup.model_url)


def _sub_agent(spec: shim.Agent) -> AgentDefinition:
    tools = [*map(full_name, spec.tools), *([AGENT_TOOL] if spec.delegates else [])]
    return AgentDefinition(spec.description, spec.instruction, tools)


def _local_tool(spec: shim.Tool, world: shim.World) -> SdkMcpTool[Any]:
    async def body(args: shim.Args) -> dict[str, Any]:
        return {"content": [{"type": "text", "text": await world.acall(spec.name, args)}]}

    return SdkMcpTool(spec.name, spec.description, spec.parameters, body)
