"""Reads the agents and their tools from the app's objects. No agent runs, and so no tool."""

import io
import sys
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any

from hitlbench.errors import InputError
from hitlbench.formats.app import Agent, App
from hitlbench.formats.binding import bind
from hitlbench.formats.events import Fault
from hitlbench.formats.manifest import Feature
from hitlbench.formats.scenario import MAIN_THREAD, SCENARIO_VERSION, Scenario, User
from hitlbench.model.exchange import Reply
from hitlbench.model.script import AgentReply
from hitlbench.plugin.agent_setup import AgentSetup
from hitlbench.plugin.agent_tree import ROOT
from hitlbench.plugin.drivers.driver import AgentDriver, Resources, load_agent
from hitlbench.plugin.imports import AppModules, split_path
from hitlbench.plugin.links import HANDS_OFF
from hitlbench.plugin.network_block import parse_address
from hitlbench.plugin.places.function import Function
from hitlbench.plugin.places.mcp import Mcp
from hitlbench.plugin.places.returned import holds_gate
from hitlbench.plugin.survey.reader import HeldTool, Reader, bundled_readers
from hitlbench.plugin.survey.references import References
from hitlbench.plugin.workers import WorkerKilled
from hitlbench_shim import Finished, Outcome, Recipe


@dataclass(frozen=True)
class FoundTool:
    name: str
    agent: str
    asks: bool
    place: Function | Mcp | None
    leads_on: bool
    """Its code refers to another agent."""
    gate_in_place: bool = False


@dataclass
class Survey:
    path: str
    driver: str = ""
    agents: list[str] = field(default_factory=list)
    tools: list[FoundTool] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def survey(path: str, env: Mapping[str, str], allow: Collection[str], timeout: float) -> Survey:
    """The app is imported as a test imports it: with the scripted model, and no connections."""
    split_path(path)
    driver = _Surveyor(Survey(path))
    setup = AgentSetup(driver, {}, [parse_address(each) for each in allow], env, (), timeout)
    app = App.model_construct(root=ROOT, agents={ROOT: Agent(description=ROOT)}, tools={})
    idle = Scenario(version=SCENARIO_VERSION, title="Survey", model=(), steps=(User(user="."),))
    greeting = AgentReply(ROOT, MAIN_THREAD, Reply("Hello."))
    before, keyboard = sys.stdin, _NoInput()
    sys.stdin = keyboard  # type: ignore[assignment, unused-ignore]
    try:
        history = setup.play("survey", bind(idle, app), lambda _: lambda _: greeting)
    finally:
        sys.stdin = before
        if keyboard.was_read:
            raise InputError(
                f'"{path}" asks on the console. Write its test file by hand, with the driver '
                'Console("module:main") or Console("module")'
            ) from None
    found = driver.found
    found.warnings = list(dict.fromkeys(fault.text for fault in history.all(Fault)))
    if not found.driver:
        raise InputError("\n".join([f"{driver} could not be read:", *found.warnings]))
    return found


class _NoInput(io.TextIOBase):
    """Ends a program at its first question, even one whose loop catches every error."""

    was_read = False

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        self.was_read = True
        raise WorkerKilled


class _Surveyor(AgentDriver):
    def __init__(self, found: Survey) -> None:
        self.found = found

    def __str__(self) -> str:
        return f'the agent "{self.found.path}"'

    @property
    def module(self) -> str:
        return split_path(self.found.path)[0]

    def gaps(self) -> dict[Feature, str]:
        return {}

    async def start(self, resources: Resources) -> Recipe:
        readers, path = bundled_readers(), self.found.path
        lent = {name: value for each in readers.values() for name, value in each.lent.items()}
        root = await load_agent(path, resources, **lent)
        for driver, reader in readers.items():
            if reader.is_root(root):
                await self._read(root, reader, References(AppModules(self.module, (), ()).holds))
                self.found.driver = driver
                return _Idle()
        raise InputError(
            f'"{path}" is a {type(root).__name__}, which none of the drivers takes '
            f"({', '.join(readers)}). Name the agent, or a function that builds it"
        )

    async def _read(self, root: object, reader: Reader, references: References) -> None:
        def inside(agent: object, kind: Any) -> list[Any]:
            near = references.nearest(
                agent, lambda v: issubclass(type(v), kind) or reader.is_agent(v)
            )
            return [each for each in near if issubclass(type(each), kind)]

        agents = [root]
        for agent in agents:
            name = self._name(agent, references)
            async for part in reader.parts(agent, inside):
                held = part.held if isinstance(part, HeldTool) else part
                behind = [a for a in references.nearest([held], reader.is_agent) if a is not agent]
                agents += [a for a in behind if all(a is not known for known in agents)]
                if isinstance(part, HeldTool):
                    self._add(part, name, bool(behind), reader, references)

    def _name(self, agent: object, references: References) -> str:
        given = references.variable(agent) or getattr(agent, "name", None) or type(agent).__name__
        given = given if self.found.agents else self.found.path.partition(":")[2]
        twins = sum(each.partition(" (")[0] == given for each in self.found.agents)
        self.found.agents.append(f"{given} ({twins + 1})" if twins else str(given))
        return self.found.agents[-1]

    def _add(
        self, tool: HeldTool, agent: str, leads_on: bool, reader: Reader, references: References
    ) -> None:
        if any((each.name, each.agent) == (tool.name, agent) for each in self.found.tools):
            return

        def is_function(value: object) -> bool:
            return type(value) is FunctionType and references.is_own(value)

        near = references.nearest([tool.held], lambda v: is_function(v) or reader.is_agent(v))
        functions = [each for each in near if is_function(each)]
        if leads_on and not functions and not tool.asks:
            return  # The framework's own way to an agent, which the guard finds by itself.
        place: Function | Mcp | None = None
        if tool.mcp:
            place = Mcp(tool.mcp)
        # A tool that is replaced no longer leads to its agent.
        elif not leads_on and not HANDS_OFF.match(tool.name):
            place = _own_function(tool.name, functions)
        within = False
        with suppress(InputError):  # The tests say why a place cannot be used.
            within = isinstance(place, Function) and holds_gate(place)
        self.found.tools.append(FoundTool(tool.name, agent, tool.asks, place, leads_on, within))


def _own_function(tool: str, functions: list[FunctionType]) -> Function | None:
    """Beside its body, a tool may hold the app's condition for asking, or its hooks."""
    named = [each for each in functions if each.__name__ == tool] or functions
    paths = {f"{each.__module__}:{each.__qualname__}" for each in named}
    return Function(*paths) if len(paths) == 1 and "<" not in min(paths) else None


class _Idle(Recipe):
    async def send(self, thread: str, text: str) -> Outcome:
        return Finished()

    async def decide(self, thread: str, decisions: object) -> Outcome:
        return Finished()
