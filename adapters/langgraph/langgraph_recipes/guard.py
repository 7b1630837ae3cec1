"""The guard's driver for LangGraph. It must load without the framework."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from hitlbench.errors import InputError
from hitlbench.plugin.drivers.framework import FrameworkDriver
from hitlbench_shim import Args, Decision

__all__ = ["LangGraph"]


@dataclass(frozen=True, kw_only=True)
class LangGraph(FrameworkDriver):
    """`HumanInTheLoopMiddleware`, Agent Inbox interrupts, or interrupts of the app's own."""

    framework = "langgraph"
    recipes = ("middleware", "interrupt", "tool-node")

    input: Callable[[str], Any] | None = None
    """From the user's message to the graph's input."""
    request: Callable[[Any], tuple[str, Args]] | None = None
    """From the value of one of the app's own interrupts to the tool and arguments that it shows."""
    resume: Callable[[Decision], Any] | None = None
    config: Mapping[str, Any] = field(default_factory=dict)
    context: Any = None
    sync: bool | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.request is None) != (self.resume is None):
            raise InputError("LangGraph needs both `request` and `resume`, or neither")
