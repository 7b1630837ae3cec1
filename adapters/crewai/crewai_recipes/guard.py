"""The guard's driver for CrewAI. It must load without the framework."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from hitlbench.errors import InputError
from hitlbench.formats.manifest import Feature
from hitlbench.plugin.drivers.framework import FrameworkDriver

__all__ = ["CrewAI"]


@dataclass(frozen=True, kw_only=True)
class CrewAI(FrameworkDriver):
    """A crew whose hooks ask on the terminal before a tool call."""

    framework = "crewai"
    recipes = ("tool-hook",)
    drops_text = True

    inputs: Callable[[str], Mapping[str, Any]] | None = None
    """From the user's message to the inputs of `kickoff`. Otherwise it fills every placeholder."""
    yes: str = "yes"
    no: str = "no"
    edit: str | None = None
    """`{args}` stands for the new arguments, as JSON."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.yes == self.no:
            raise InputError("CrewAI needs a `no` that is not its `yes`")

    def gaps(self) -> dict[Feature, str]:
        gaps = super().gaps()
        gaps.setdefault("stream", "The crew's models decide by themselves whether they stream.")
        if self.edit is None:
            gaps.setdefault("edit", "CrewAI is given no `edit`.")
        return gaps

    @classmethod
    def forget_app(cls) -> Callable[[], None]:
        """Hooks are global, so those of an earlier import would ask again, or hide a lost gate."""
        before = _swap_hooks({})

        def restore() -> None:
            _swap_hooks(before)

        return restore


def _swap_hooks(new: Mapping[Any, list[Any]]) -> dict[Any, list[Any]]:
    old = {}
    if hooks := sys.modules.get("crewai.hooks"):
        for point in getattr(hooks, "InterceptionPoint", ()):
            old[point] = hooks.get_hooks(point)
            hooks.clear_hooks(point)
            for hook in new.get(point, ()):
                hooks.register_hook(point, hook)
    return old
