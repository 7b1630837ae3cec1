"""Gives the tools written `SERVICE__NAME` to a recipe as `NAME`, and keeps their effects apart."""

import inspect
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

from ..app import Setup, Tool
from ..world import World
from .apps import Build, with_tools

_running: ContextVar[str | None] = ContextVar("running", default=None)
"""The app's name for the tool whose function has been entered."""


@dataclass(frozen=True)
class _Renamed(Tool):
    in_app: str = ""

    def as_function(self, body: Callable[..., Any], **injected: Any) -> Callable[..., Any]:
        def plain(**args: Any) -> Any:
            _running.set(self.in_app)
            return body(**args)

        async def awaited(**args: Any) -> Any:
            return await plain(**args)

        return super().as_function(
            awaited if inspect.iscoroutinefunction(body) else plain, **injected
        )


class _ByFunction(World):
    """The effect is that of the function which the framework chose to run."""

    def _request(self, route: str, body: dict[str, Any]) -> bytes:
        running = _running.get() or ""
        ours = running.partition("__")[2] == body["tool"]
        return super()._request(route, body | {"tool": running} if ours else body)


def with_shared_names(setup: Setup) -> Setup:
    """A tool that is no function keeps its name, for the variation to split."""

    def renamed(tool: Tool) -> Tool:
        name = tool.name.partition("__")[2]
        if not name or tool.kind != "function":
            return tool
        return _Renamed(**vars(replace(tool, name=name)), in_app=tool.name)

    world = _ByFunction(setup.world.mcp_url.removesuffix("/mcp"))
    return with_tools(replace(setup, world=world), lambda own: map(renamed, own))


def sharing_names(builds: Mapping[str, Build]) -> Build:
    """The `build` of a `shared-tool-name` variation, from that of each recipe by its name. It suits
    a recipe that makes each agent's tools from `agent.tools`."""
    return lambda setup: builds[setup.recipe](with_shared_names(setup))
