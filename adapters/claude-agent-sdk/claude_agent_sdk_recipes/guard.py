"""The guard's driver for the Claude Agent SDK. It must load without the framework."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from hitlbench.plugin.drivers.framework import FrameworkDriver
from hitlbench_shim import Decision

__all__ = ["ClaudeAgentSdk"]


@dataclass(frozen=True, kw_only=True)
class ClaudeAgentSdk(FrameworkDriver):
    """`can_use_tool`, with the allow rules, hooks and permission mode that come before it."""

    framework = "claude-agent-sdk"
    recipes = ("can-use-tool",)

    resume: Callable[[Decision], Any] | None = None
    """From a decision to what the lent `ask` returns, in place of True and False."""
