"""The guard's driver for Strands Agents. It must load without the framework."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from hitlbench.formats.manifest import Feature
from hitlbench.plugin.drivers.framework import FrameworkDriver
from hitlbench_shim import Args, Decision

__all__ = ["Strands"]


@dataclass(frozen=True, kw_only=True)
class Strands(FrameworkDriver):
    """`HumanInTheLoop`, or interrupts that the app's own hooks and tools raise."""

    framework = "strands"
    recipes = ("human-in-the-loop",)

    trust: bool = False
    """The app has `enable_trust`, and so takes the answer "trust"."""
    request: Callable[[Any], tuple[str, Args]] | None = None
    """From the `reason` of one of the app's own interrupts to the tool and arguments it shows."""
    resume: Callable[[Decision], Any] | None = None
    """From a decision to the interrupt's response, in place of "yes" and "no"."""
    invocation_state: Mapping[str, Any] = field(default_factory=dict)

    def gaps(self) -> dict[Feature, str]:
        gaps = super().gaps()
        if not self.trust:
            gaps.setdefault("always", 'Without `trust=True`, the driver never answers "trust".')
        if self.resume:
            # A response of the app's own may carry what `HumanInTheLoop` has no room for.
            for feature in {"edit", "reason"}.difference(self.lacks):
                del gaps[feature]  # type: ignore[arg-type]
        return gaps
