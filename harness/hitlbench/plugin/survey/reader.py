"""What `guard_tools.py`, in an adapter's package, tells the survey about its framework.

That file must load without the framework. It has `READER`, whose function imports it.
"""

import sys
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from hitlbench.plugin.drivers.framework import bundled_drivers


@dataclass(frozen=True)
class HeldTool:
    name: str
    """As the model is offered it."""
    held: object = None
    """The framework's object for it, behind which its function and any agent are looked for."""
    asks: bool = False
    """It is known to ask for approval, at least sometimes."""
    mcp: str | None = None
    """An MCP server's name for it."""


Inside = Callable[[object, Any], list[Any]]
"""Finds the instances of a class, or of a union of classes, that an agent holds itself."""


@dataclass(frozen=True)
class Reader:
    agents: Sequence[str]
    """The framework's classes of agents, each as `module:name`."""
    parts: Callable[[Any, Inside], AsyncIterator[object]]
    """Yields each `HeldTool` of an agent, and anything else that may lead to other agents."""
    wrappers: Sequence[str] = ()
    """Further classes that the driver's path may name."""
    lent: Mapping[str, Any] = field(default_factory=dict)
    """A stand-in for each argument that the driver gives to a function that builds an agent."""

    def is_agent(self, value: object) -> bool:
        return issubclass(type(value), _imported(self.agents))

    def is_root(self, value: object) -> bool:
        return issubclass(type(value), _imported([*self.agents, *self.wrappers]))


def bundled_readers() -> dict[str, Reader]:
    """By the name of the framework's driver."""
    readers = {}
    for name, driver in bundled_drivers().items():
        module = f"{driver.__module__}_tools"
        if find_spec(module):
            readers[name] = import_module(module).READER
    return readers


def _imported(paths: Sequence[str]) -> tuple[type, ...]:
    """An app that has not imported a class has no instance of it."""
    found = (getattr(sys.modules.get(m), name, None) for m, name in (p.split(":") for p in paths))
    return tuple(each for each in found if isinstance(each, type))
