"""The guard's driver for ADK. It must load without the framework."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from hitlbench.plugin.drivers.framework import FrameworkDriver
from hitlbench_shim import Args, Decision

__all__ = ["Adk"]


@dataclass(frozen=True, kw_only=True)
class Adk(FrameworkDriver):
    """`require_confirmation`, and `tool_context.request_confirmation`."""

    framework = "adk"
    recipes = ("confirmation",)
    shapes = {
        "none": ("transfer",),
        "called": ("single-turn", "agent-tool"),
        "handed": ("transfer",),
    }
    signs = dict.fromkeys(("google:Runner", "google:InMemoryRunner"), recipes)

    state: Mapping[str, Any] = field(default_factory=dict)
    """What each new session starts with."""
    payload: Callable[[Decision, Args], Any] | None = None
    """From a decision and the call's arguments to the confirmation's payload."""
