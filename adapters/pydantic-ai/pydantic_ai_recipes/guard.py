"""The guard's driver for Pydantic AI. It must load without the framework."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from hitlbench.plugin.drivers.framework import FrameworkDriver

__all__ = ["PydanticAI"]


@dataclass(frozen=True, kw_only=True)
class PydanticAI(FrameworkDriver):
    """`requires_approval`, `ApprovalRequired`, and a toolset's `approval_required`."""

    framework = "pydantic-ai"
    recipes = ("requires-approval",)

    deps: Any = None
    """The runs' `deps`, or a function that makes them, which may be async or a context manager."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """Further arguments of each run, such as `model` or `toolsets`."""
