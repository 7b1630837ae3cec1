"""Runs the user's agent for the guard, through the glue that the benchmark uses."""

import copy
from collections.abc import Iterator
from typing import Any

from agents import Agent

from hitlbench.errors import InputError
from hitlbench.plugin.drivers.driver import Loan, built
from hitlbench_shim import Recipe

from .approvals import Approvals
from .guard import OpenAIAgents


async def start(settings: OpenAIAgents, loan: Loan) -> Recipe:
    agent = await built(settings.path, loan)
    if not isinstance(agent, Agent):
        raise InputError(f'"{settings.path}" is a {type(agent).__name__}, not an agents.Agent')
    for server in (server for member in _team(agent) for server in member.mcp_servers):
        if getattr(server, "session", True) is None:
            await loan.stack.enter_async_context(server)
    return Approvals(agent, loan.folder, copy.copy(settings.context), stream=loan.stream)


def _team(root: Any) -> Iterator[Any]:
    """The SDK has no public way to these. An agent that is missed keeps its servers closed."""
    members = [root]
    for member in members:
        yield member
        for link in (*member.handoffs, *member.tools):
            held = getattr(link, "_agent_ref", None)
            other = held() if held else getattr(link, "_agent_instance", link)
            if isinstance(other, Agent) and all(other is not each for each in members):
                members.append(other)
