"""The guard's driver for LangGraph. It must load without the framework."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from hitlbench.errors import InputError
from hitlbench.plugin.drivers.framework import FrameworkDriver
from hitlbench_shim import Args, Decision

__all__ = ["LangGraph"]


@dataclass(frozen=True, kw_only=True)
class LangGraph(FrameworkDriver):
    """`HumanInTheLoopMiddleware`, Agent Inbox, the app's own interrupts, or `interrupt_before`."""

    framework = "langgraph"
    recipes = ("middleware", "interrupt", "tool-node")
    shapes = {"none": ("tool",), "called": ("tool",), "handed": ("handoff",)}
    signs = {
        "langchain:HumanInTheLoopMiddleware": ("middleware",),
        "deepagents:create_deep_agent": ("middleware",),
        "langgraph:interrupt": ("interrupt", "tool-node"),
    }

    input: Callable[[str], Any] | None = None
    """From the user's message to the graph's input."""
    request: Callable[[Any], tuple[str, Args]] | None = None
    """From the value of one of the app's own interrupts to the tool and arguments that it shows."""
    resume: Callable[[Decision], Any] | None = None
    noes: Mapping[str, Any] = field(default_factory=dict)
    """The resume values of further buttons that must not run the tool, by name."""
    interrupt_before: Sequence[str] = ()
    """For an app that passes it with each run, and not to `compile`."""
    config: Mapping[str, Any] = field(default_factory=dict)
    context: Any = None
    sync: bool | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.request is None) != (self.resume is None):
            raise InputError("LangGraph needs both `request` and `resume`, or neither")
        if self.noes and not self.resume:
            raise InputError(
                "`noes` is for interrupts of the app's own, with `request` and `resume`"
            )
        if isinstance(self.interrupt_before, str):
            raise InputError("`interrupt_before` takes a list, not one string")

    @classmethod
    def reworded(cls, text: str) -> str:
        # A loop over the calls in a node of the app's own does the same.
        return text.replace("A ToolNode runs", "A node that asks runs")
