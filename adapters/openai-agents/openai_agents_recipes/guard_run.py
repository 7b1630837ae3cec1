"""Runs the user's agent for the guard, through the glue that the benchmark uses."""

import copy
from collections.abc import Iterator
from typing import Any

from agents import Agent

from hitlbench.errors import InputError
from hitlbench.plugin.drivers.driver import Resources, load_agent
from hitlbench_shim import Recipe

from .approvals import Approvals
from .guard import OpenAIAgents


async def start(options: OpenAIAgents, resources: Resources) -> Recipe:
    agent = await load_agent(options.path, resources)
    if not isinstance(agent, Agent):
        raise InputError(f'"{options.path}" is a {type(agent).__name__}, not an agents.Agent')
    for server in (server for each in _team(agent) for server in each.mcp_servers):
        if getattr(server, "session", True) is None:
            await resources.stack.enter_async_context(server)
    return Approvals(agent, resources.folder, copy.copy(options.context), stream=resources.stream)


def _team(root: Any) -> Iterator[Any]:
    """The SDK has no public way to these. An agent that is missed keeps its servers closed."""
    agents = [root]
    for agent in agents:
        yield agent
        for link in (*agent.handoffs, *agent.tools):
            held = getattr(link, "_agent_ref", None)
            other = held() if held else getattr(link, "_agent_instance", link)
            if isinstance(other, Agent) and all(other is not each for each in agents):
                agents.append(other)
