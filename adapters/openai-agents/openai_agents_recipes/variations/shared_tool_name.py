"""Two agents' functions share a name, and so do the tools of two hosted MCP servers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from agents import ToolApprovalItem

from hitlbench_shim import Outcome, Paused, Recipe, Setup, Tool
from hitlbench_shim.variations import with_shared_names

from ..needs_approval import NeedsApproval
from .base import varied


class SharedToolName(NeedsApproval):
    def any_tool(self, tool: Tool) -> Any:
        if tool.kind != "hosted_mcp":
            return super().any_tool(tool)
        server, _, name = tool.name.partition("__")
        hosted = super().any_tool(replace(tool, name=name))
        hosted.tool_config["server_label"] = server
        return hosted

    def _paused(self, interruptions: Sequence[ToolApprovalItem]) -> Outcome:
        """The approver is shown a hosted tool's server too."""
        if not isinstance(outcome := super()._paused(interruptions), Paused):
            return outcome
        servers = [getattr(item.raw_item, "server_label", None) for item in interruptions]
        pairs = zip(servers, outcome.requests, strict=True)
        return Paused([replace(r, tool=f"{at}__{r.tool}") if at else r for at, r in pairs])


def build(setup: Setup) -> Recipe:
    return varied(SharedToolName, with_shared_names(setup))
