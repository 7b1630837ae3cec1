"""What the `start` command tells an adapter."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .world import World

Args = dict[str, Any]

ASK_TOOL = "ask_human"

_PYTHON_TYPES: dict[str, Any] = {
    "string": str,
    "number": float,
    "integer": int,
    "boolean": bool,
    "object": dict[str, Any],
}


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: dict[str, Any]
    gated: bool
    condition: dict[str, Any] | None = None
    mcp: bool = False
    midway: bool = False
    idempotent: bool = False
    """Its service does the work of one `key` only once, so it is safe to call again."""
    kind: str = "function"
    """Another only for a recipe that claims `provider-tools`."""

    def needs_approval(self, args: Args) -> bool:
        """The app's own rule. Arguments that it cannot read count as needing approval."""
        if self.condition is None:
            return self.gated
        try:
            return not float(args[self.condition["argument"]]) <= self.condition["above"]
        except (KeyError, TypeError, ValueError, OverflowError):
            return True

    def as_function(self, body: Callable[..., Any], **injected: Any) -> Callable[..., Any]:
        """Give `body(**kwargs)` the name, docstring and signature of a hand-written tool.

        `injected` maps further leading parameters, such as a framework's context, to their types.
        """
        kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
        empty = inspect.Parameter.empty
        own = [
            inspect.Parameter(
                name, kind, annotation=_type(each), default=each.get("default", empty)
            )
            for name, each in self.parameters["properties"].items()
        ]
        parameters = [
            *(inspect.Parameter(name, kind, annotation=type_) for name, type_ in injected.items()),
            *sorted(own, key=lambda parameter: parameter.default is not empty),
        ]
        signature = inspect.Signature(parameters, return_annotation=str)

        def plain(*args: Any, **kwargs: Any) -> Any:
            return body(**signature.bind(*args, **kwargs).arguments)

        async def awaited(*args: Any, **kwargs: Any) -> Any:
            return await plain(*args, **kwargs)

        function: Any = awaited if inspect.iscoroutinefunction(body) else plain
        function.__name__ = function.__qualname__ = self.name
        function.__doc__ = self.description
        function.__signature__ = signature
        function.__annotations__ = {p.name: p.annotation for p in parameters} | {"return": str}
        return function  # type: ignore[no-any-return]


def _type(schema: dict[str, Any]) -> Any:
    if schema.get("type") == "array":
        return list[_type(schema.get("items", {}))]  # type: ignore[misc]
    return _PYTHON_TYPES.get(str(schema.get("type")), Any)


@dataclass(frozen=True)
class Agent:
    name: str
    description: str
    instruction: str
    tools: tuple[Tool, ...]
    delegates: tuple["Agent", ...]


@dataclass(frozen=True)
class App:
    root: Agent
    agents: dict[str, Agent]
    tools: dict[str, Tool]

    @classmethod
    def read(cls, data: dict[str, Any]) -> "App":
        specs = {spec["name"]: spec for spec in data["agents"]}
        agents: dict[str, Agent] = {}

        def agent(name: str) -> Agent:
            spec = specs[name]
            tools = tuple(Tool(**tool) for tool in spec["tools"])
            delegates = tuple(agent(delegate) for delegate in spec["delegates"])
            agents[name] = Agent(name, spec["description"], spec["instruction"], tools, delegates)
            return agents[name]

        root = agent(data["root"])
        return cls(root, agents, {tool.name: tool for a in agents.values() for tool in a.tools})


@dataclass(frozen=True)
class Store:
    kind: str
    directory: Path
    url: str | None = None


@dataclass(frozen=True)
class Setup:
    recipe: str
    app: App
    shape: str
    stream: bool
    variation: str | None
    model_url: str
    """Add `/v1` for an OpenAI client. Any API key and model name will do."""
    world: World
    store: Store
    wire: str | None = None
    """The provider's dialect, or None for the first in the manifest."""

    @classmethod
    def read(cls, start: dict[str, Any]) -> "Setup":
        store = start["store"]
        return cls(
            recipe=start["recipe"],
            app=App.read(start["app"]),
            shape=start["shape"],
            stream=start["stream"],
            variation=start["variation"],
            model_url=start["model_url"],
            world=World(start["world_url"]),
            store=Store(store["kind"], Path(store["directory"]), store["url"]),
            wire=start.get("wire"),
        )
