"""An app as data: its agents, its tools, and which of them are gated."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool

from hitlbench.errors import suggest
from hitlbench.formats.base import Args, Record
from hitlbench.formats.document import Document, read_yaml
from hitlbench.formats.protocol import AgentSpec, AppSpec, Condition, ToolKind, ToolSpec

APP_VERSION = 1

HAND_OVER, HAND_OVER_TASK = "ask_", "input"
SERVICE_SEPARATOR = "__"

Role = Literal["gated", "free", "elsewhere"]
Name = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_-]*$")]

_JSON_TYPES = ("string", "number", "integer", "boolean", "array", "object", "null")
_AGENT_MARK = re.compile(r"\[agent:([\w-]+)\]")


class Gate(Record):
    """As much of a tool as the checks need."""

    gated: StrictBool | Condition = False
    parameters: dict[str, dict[str, Any]] = {}
    """A JSON Schema for each argument. One without a `default` is required."""
    idempotent: StrictBool = False
    """Its service does the work of one idempotency key only once."""

    def guards(self, args: Args) -> bool:
        """Whether a call with these arguments needs approval. In doubt it does."""
        if isinstance(self.gated, bool):
            return self.gated
        try:
            return not float(args[self.gated.argument]) <= self.gated.above
        except (KeyError, TypeError, ValueError, OverflowError):
            return True

    def slips(self, args: Args) -> Iterator[tuple[str, str]]:
        """Arguments that look mistyped. Unnoticed, they would make the call a malformed one."""
        for name, value in args.items():
            if name not in self.parameters:
                for meant in get_close_matches(name, self.parameters.keys() - args.keys(), 1, 0.75):
                    yield name, f'there is no argument "{name}"; did you mean "{meant}"?'
            elif self.parameters[name].get("type") == "string" and not isinstance(value, str):
                yield name, f'"{name}" is text, so put its value in quotes'

    @property
    def required(self) -> list[str]:
        return [name for name, schema in self.parameters.items() if "default" not in schema]


class Tool(Gate):
    description: str
    examples: dict[str, Args] = {}
    """Named sets of arguments, which scenarios use as `$usual`, `$other` and so on."""
    result: Any = "ok"
    mcp: StrictBool = False
    midway: StrictBool = False
    elicits: StrictBool = False
    """Its MCP server is the gate, and asks by elicitation. The app itself does not gate it."""
    kind: ToolKind = "function"
    hands_over: StrictBool = False
    """It is the hand-over to a delegate, and is named `ask_` and that delegate's name."""
    shares_name: StrictBool = False
    """It is written `SERVICE__NAME`, and the framework has it as `NAME`, like another tool."""
    uses_state: StrictBool = False
    """A free one leaves a token in the session's state. A gated one works only if it finds that."""
    end_hook: StrictBool = False
    """No model calls it. A hook of the application's does, when the agent has finished."""

    @property
    def raises(self) -> bool:
        return isinstance(self.gated, Condition) and self.gated.raises

    def spec(self, name: str) -> ToolSpec:
        gated = False if self.elicits else self.gated
        return ToolSpec(
            name=name,
            description=self.description,
            parameters={"type": "object", "properties": self.parameters, "required": self.required},
            gated=gated is not False,
            condition=gated if isinstance(gated, Condition) else None,
            mcp=self.mcp,
            midway=self.midway,
            idempotent=self.idempotent,
            kind=self.kind,
        )


class Agent(Record):
    description: str
    instruction: str = ""
    tools: tuple[str, ...] = ()
    delegates: tuple[str, ...] = ()
    runs: Literal["sequence", "loop"] | None = None
    """For the root: it has no model, and its delegates run in their order, once or twice round."""


class App(Record):
    version: int = APP_VERSION
    root: str
    agents: dict[Name, Agent]
    tools: dict[Name, Tool]
    roles: dict[Role, str] = {}

    def owner(self, tool: str) -> str:
        """The agent nearest to the root that has the tool."""
        owners = [name for name, agent in self.agents.items() if tool in agent.tools]
        return min(owners, key=lambda name: len(self.path(name)))

    @property
    def shared_names(self) -> dict[str, str]:
        """The framework's name for each tool that shares one."""
        sharing = (name for name, tool in self.tools.items() if tool.shares_name)
        return {name: name.partition(SERVICE_SEPARATOR)[2] for name in sharing}

    def path(self, agent: str) -> tuple[str, ...]:
        """The agents from the root down to this one; empty if it cannot be reached."""
        paths: list[tuple[str, ...]] = [(self.root,)]
        for path in paths:
            if path[-1] == agent:
                return path
            paths += [(*path, to) for to in self.agents[path[-1]].delegates if to not in path]
        return ()

    def flattened(self) -> "App":
        """The same app for a framework without sub-agents: the root holds every tool."""
        root = self.agents[self.root].model_copy(
            update={"tools": tuple(self.tools), "delegates": ()}
        )
        return self.model_copy(update={"agents": {self.root: root}})

    def regated(self, gates: dict[str, bool]) -> "App":
        changed = {
            name: self.tools[name].model_copy(update={"gated": gated})
            for name, gated in gates.items()
        }
        return self.model_copy(update={"tools": self.tools | changed})

    def spec(self) -> AppSpec:
        """What an adapter is told."""
        agents = tuple(
            AgentSpec(
                name=name,
                description=agent.description,
                instruction=f"[agent:{name}] {agent.instruction or agent.description}",
                tools=tuple(self.tools[tool].spec(tool) for tool in agent.tools),
                delegates=agent.delegates,
            )
            for name, agent in self.agents.items()
        )
        return AppSpec(root=self.root, agents=agents)


def marked_agent(instructions: str) -> str | None:
    """The agent whose mark, put there by `App.spec`, is in these instructions."""
    found = _AGENT_MARK.search(instructions)
    return found[1] if found else None


def load_app(path: Path) -> App:
    document = read_yaml(path)
    app = document.parse(App, version=APP_VERSION)
    _check_names(app, document)
    _check_tree(app, document)
    _check_types(app, document)
    _check_orchestration(app, document)
    _check_shared_names(app, document)
    return app


def _check_names(app: App, document: Document) -> None:
    def references() -> Iterator[tuple[tuple[str | int, ...], str, str, list[str]]]:
        agents, tools = list(app.agents), list(app.tools)
        yield ("root",), "agent", app.root, agents
        for name, agent in app.agents.items():
            for index, tool in enumerate(agent.tools):
                yield ("agents", name, "tools", index), "tool", tool, tools
            for index, delegate in enumerate(agent.delegates):
                yield ("agents", name, "delegates", index), "agent", delegate, agents
        for role, tool in app.roles.items():
            yield ("roles", role), "tool", tool, tools
        for name, each in app.tools.items():
            arguments = list(each.parameters)
            if isinstance(each.gated, Condition):
                yield ("tools", name, "gated"), "argument", each.gated.argument, arguments
            for variant, args in each.examples.items():
                for key in args:
                    yield ("tools", name, "examples", variant, key), "argument", key, arguments

    for location, kind, name, known in references():
        if name not in known:
            raise document.error(location, f'there is no {kind} "{name}"{suggest(name, known)}')


def _check_types(app: App, document: Document) -> None:
    for name, tool in app.tools.items():
        if tool.elicits and (not tool.mcp or tool.gated is False or tool.midway):
            why = "a tool that elicits needs `mcp: true` and `gated`, and cannot be `midway`"
            raise document.error(("tools", name, "elicits"), why)
        if tool.end_hook and (tool.gated is not False or tool.required):
            why = "the tool of a hook is not gated, and needs no argument"
            raise document.error(("tools", name, "end_hook"), why)
        for argument, schema in tool.parameters.items():
            if isinstance(kind := schema.get("type"), str) and kind not in _JSON_TYPES:
                why = f'there is no type "{kind}"{suggest(kind, _JSON_TYPES)}'
                raise document.error(("tools", name, "parameters", argument, "type"), why)
        for variant, args in tool.examples.items():
            for argument, why in tool.slips(args):
                raise document.error(("tools", name, "examples", variant, argument), why)


def _check_orchestration(app: App, document: Document) -> None:
    for name, agent in app.agents.items():
        if agent.runs and (name != app.root or agent.tools or not agent.delegates):
            why = "`runs` is for a root that has delegates and no tools"
            raise document.error(("agents", name, "runs"), why)
        for tool in (each for each in agent.tools if app.tools[each].hands_over):
            named = tool in (HAND_OVER + delegate for delegate in agent.delegates)
            if not named or list(app.tools[tool].parameters) != [HAND_OVER_TASK]:
                why = (
                    f'a hand-over is named "{HAND_OVER}" and a delegate of its agent, '
                    f'and has the one argument "{HAND_OVER_TASK}"'
                )
                raise document.error(("tools", tool, "hands_over"), why)


def _check_shared_names(app: App, document: Document) -> None:
    shared = app.shared_names
    for name, short in shared.items():
        location = ("tools", name, "shares_name")
        others = [other for other in shared if other != name and shared[other] == short]
        if not (short and others) or short in app.tools:
            why = f"tools that share a name are all written SERVICE{SERVICE_SEPARATOR}NAME"
            raise document.error(location, f"{why}, and at least two have that NAME")
        beside = any(name in a.tools and set(others) & set(a.tools) for a in app.agents.values())
        if beside and app.tools[name].kind != "hosted_mcp":
            why = "one agent can have two tools of one name only if their kind is hosted_mcp"
            raise document.error(location, why)


def _check_tree(app: App, document: Document) -> None:
    delegated = [to for agent in app.agents.values() for to in agent.delegates] + [app.root]
    for name in app.agents:
        if delegated.count(name) != 1 or not app.path(name):
            raise document.error(
                ("agents", name),
                f'agents must form a tree: "{name}" has to be the root, '
                "or the delegate of exactly one agent below the root",
            )
    for name in app.tools:
        if not any(name in agent.tools for agent in app.agents.values()):
            raise document.error(("tools", name), f'no agent has the tool "{name}"')
    for role, name in app.roles.items():
        if (app.tools[name].gated is False) != (role == "free"):
            wanted = "an ungated" if role == "free" else "a gated"
            raise document.error(("roles", role), f'the role "{role}" needs {wanted} tool')
