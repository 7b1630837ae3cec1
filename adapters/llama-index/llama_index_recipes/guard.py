"""The guard's driver for LlamaIndex. It must load without the framework."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from hitlbench.formats.manifest import Feature
from hitlbench.plugin.drivers.framework import FrameworkDriver
from hitlbench_shim import Args, Decision

__all__ = ["LlamaIndex"]


@dataclass(frozen=True, kw_only=True)
class LlamaIndex(FrameworkDriver):
    """Tools that call `wait_for_event`, in a `FunctionAgent` or an `AgentWorkflow`."""

    framework = "llama-index"
    recipes = ("wait-for-event",)

    request: Callable[[Mapping[str, Any]], tuple[str, Args]] | None = None
    """From the fields of an `InputRequiredEvent` to the tool and arguments that it shows."""
    resume: Callable[[Decision, Mapping[str, Any]], Any] | None = None
    """From a decision and those fields to the event that answers."""

    def gaps(self) -> dict[Feature, str]:
        gaps = super().gaps()
        if self.resume:
            # An event of the app's own may carry more than a yes or a no.
            for feature in {"edit", "reason"}.difference(self.lacks):
                del gaps[feature]  # type: ignore[arg-type]
        return gaps
