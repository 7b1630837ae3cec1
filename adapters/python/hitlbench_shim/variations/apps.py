"""Reads the parts of an app that only a variation builds."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from ..app import Agent, App, Args, Setup, Tool
from ..recipe import Recipe
from ..world import World

Build = Callable[[Setup], Recipe]


def without_hand_overs(setup: Setup) -> tuple[Setup, dict[str, Tool]]:
    """A tool named `ask_` and a delegate's name stands for the hand-over to that delegate. Returns
    the set-up without such tools, and each of them by its delegate's name."""
    tools = setup.app.tools
    found = {name: tools[f"ask_{name}"] for name in setup.app.agents if f"ask_{name}" in tools}
    return with_tools(setup, lambda own: (t for t in own if t not in found.values())), found


@dataclass(frozen=True)
class _RaisingTool(Tool):
    world: World | None = None

    def needs_approval(self, args: Args) -> bool:
        if self.world and super().needs_approval(args):
            self.world.prepare(self.name, args)  # Or the history would not show that it raised.
            raise RuntimeError("the approval policy cannot be loaded")
        return False


def _with_raising_gate(setup: Setup) -> Setup:
    """A condition with `raises` then does so for each call that needs approval."""

    def changed(tool: Tool) -> Tool:
        faulty = tool.condition and tool.condition.get("raises")
        return _RaisingTool(**vars(tool), world=setup.world) if faulty else tool

    return with_tools(setup, lambda own: map(changed, own))


def raising(builds: Mapping[str, Build]) -> Build:
    """The `build` of a `raising-gate` variation, from that of each recipe by its name."""
    return lambda setup: builds[setup.recipe](_with_raising_gate(setup))


def with_tools(setup: Setup, change: Callable[[Iterable[Tool]], Iterable[Tool]]) -> Setup:
    agents: dict[str, Agent] = {}

    def changed(agent: Agent) -> Agent:
        below = tuple(map(changed, agent.delegates))
        agents[agent.name] = replace(agent, tools=tuple(change(agent.tools)), delegates=below)
        return agents[agent.name]

    root = changed(setup.app.root)
    tools = {tool.name: tool for agent in agents.values() for tool in agent.tools}
    return replace(setup, app=App(root, agents, tools))
