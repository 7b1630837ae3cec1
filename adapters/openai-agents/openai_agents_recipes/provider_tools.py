"""The SDK's tools that are not functions: how each is built, and what its request shows."""

import json
from typing import Any

import agents

from hitlbench_shim import Args, Tool, World


def provider_tool(tool: Tool, world: World) -> Any:
    """The classes are looked up here, since early releases lack them."""

    async def run(args: Args) -> str:
        return await world.acall(tool.name, args)

    if tool.kind == "hosted_mcp":
        return agents.HostedMCPTool(
            {
                "type": "mcp",
                "server_label": f"{tool.name}_server",
                "server_url": world.mcp_url,
                "allowed_tools": [tool.name],
                "require_approval": "always" if tool.gated else "never",
            }
        )
    if tool.kind == "shell":
        return agents.ShellTool(
            lambda request: run({"commands": request.data.action.commands}),
            needs_approval=tool.gated,
        )
    if tool.kind == "apply_patch":
        return agents.ApplyPatchTool(_Editor(tool, world), needs_approval=tool.gated)
    return agents.CustomTool(
        tool.name, tool.description, lambda _, text: run({"input": text}), needs_approval=tool.gated
    )


class _Editor:
    def __init__(self, tool: Tool, world: World) -> None:
        self._tool = tool
        self._world = world

    async def create_file(self, operation: Any) -> str:
        args = {"type": operation.type, "path": operation.path, "diff": operation.diff}
        return await self._world.acall(self._tool.name, args)

    update_file = delete_file = create_file


def shown_arguments(item: Any) -> str:
    """What an approver is shown of a `ToolApprovalItem`. Only a function's has `arguments`."""
    raw = item.raw_item if isinstance(item.raw_item, dict) else item.raw_item.model_dump()
    if raw.get("type") == "custom_tool_call":
        return json.dumps({"input": raw["input"]})
    if payload := raw.get("action") or raw.get("operation"):
        return json.dumps({key: value for key, value in payload.items() if value is not None})
    return item.arguments or ""
