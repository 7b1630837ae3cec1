"""The guard's driver for the OpenAI Agents SDK. It must load without the framework."""

from dataclasses import dataclass
from typing import Any

from hitlbench.plugin.drivers.framework import FrameworkDriver

__all__ = ["OpenAIAgents"]


@dataclass(frozen=True, kw_only=True)
class OpenAIAgents(FrameworkDriver):
    """`needs_approval` on a tool, and `require_approval` on a local MCP server."""

    framework = "openai-agents"
    recipes = ("needs-approval",)
    shapes = {"none": ("handoff",), "called": ("tool",), "handed": ("handoff",)}
    signs = {"agents:Runner": recipes}

    context: Any = None
