"""The guard's driver for Microsoft Agent Framework. It must load without the framework."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from hitlbench.plugin.drivers.framework import FrameworkDriver

__all__ = ["AgentFramework"]


@dataclass(frozen=True, kw_only=True)
class AgentFramework(FrameworkDriver):
    """`approval_mode` on a function tool or a local MCP server, and `ToolApprovalMiddleware`."""

    framework = "agent-framework"
    recipes = ("approval-mode",)

    options: Mapping[str, Any] = field(default_factory=dict)
    """Further arguments of each run, such as `tools` or `function_invocation_kwargs`."""
