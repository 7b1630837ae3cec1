"""The guard's driver for Agno. It must load without the framework."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from hitlbench.errors import InputError, suggest
from hitlbench.plugin.drivers.framework import FrameworkDriver

__all__ = ["Agno"]

_WAYS = ("run", "by-id", "reloaded")


@dataclass(frozen=True, kw_only=True)
class Agno(FrameworkDriver):
    """`requires_confirmation` on the tools of an agent, or of a team and its members."""

    framework = "agno"
    recipes = ("confirmation",)

    continues: Literal["run", "by-id", "reloaded"] = "run"
    """What the app gives `continue_run`: the paused run, its id with the requirements that the
    caller was given, or its id with the requirements read from the database again."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """Further arguments of each run and continuation, such as `user_id` or `dependencies`."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if (way := self.continues) not in _WAYS:
            raise InputError(f'continues: there is no way "{way}"{suggest(way, _WAYS)}')
