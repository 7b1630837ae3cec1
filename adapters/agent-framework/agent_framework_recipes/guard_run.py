"""Runs the user's agent for the guard, through the glue that the benchmark uses."""

import inspect
from collections.abc import Iterator, Sequence
from typing import Any

from agent_framework import Agent

from hitlbench.errors import InputError
from hitlbench.plugin.drivers.driver import Resources, load_agent
from hitlbench_shim import Decision, Outcome, Recipe, Unsupported

from .driver import SessionDriver
from .guard import AgentFramework


async def start(options: AgentFramework, resources: Resources) -> Recipe:
    agent = await load_agent(options.path, resources)
    if not isinstance(agent, Agent):
        raise InputError(
            f'"{options.path}" is a {type(agent).__name__}, not an agent_framework.Agent'
        )
    for member in _team(agent):
        if getattr(member.client, "STORES_BY_DEFAULT", False):
            member.default_options["store"] = False  # The scripted model keeps nothing.
        # A run would connect these itself, and leave them open.
        for server in (each for each in member.mcp_tools if not each.is_connected):
            await resources.stack.enter_async_context(server)
    return _Guarded(agent, resources.folder, stream=resources.stream, **options.options)


class _Guarded(SessionDriver):
    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        if not self.has_standing_approvals and any(each.kind == "always" for each in decisions):
            raise Unsupported("The agent has no `ToolApprovalMiddleware` for a standing approval.")
        return await super().decide(thread, decisions)


def _team(root: Agent[Any]) -> Iterator[Agent[Any]]:
    """The agent, and those behind `as_tool`, to which there is no public way."""
    yield root
    for tool in root.default_options.get("tools") or ():
        if inspect.isfunction(function := getattr(tool, "func", None)):
            held = inspect.getclosurevars(function).nonlocals.get("self")
            if isinstance(held, Agent) and held is not root:
                yield from _team(held)
