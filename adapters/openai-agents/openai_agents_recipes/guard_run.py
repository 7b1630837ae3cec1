"""Runs the user's agent for the guard, through the glue that the benchmark uses."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from agents import Agent, ToolApprovalItem

from hitlbench.errors import InputError
from hitlbench.plugin.drivers.driver import Resources, load_agent
from hitlbench_shim import Args, Outcome, Paused, Recipe

from .approvals import Approvals, by_id
from .guard import OpenAIAgents


async def start(options: OpenAIAgents, resources: Resources) -> Recipe:
    agent = await load_agent(options.path, resources)
    if not isinstance(agent, Agent):
        raise InputError(f'"{options.path}" is a {type(agent).__name__}, not an agents.Agent')
    for server in (server for each in _team(agent) for server in each.mcp_servers):
        if getattr(server, "session", True) is None:
            await resources.stack.enter_async_context(server)
    return _AnyTool(agent, resources.folder, copy.copy(options.context), stream=resources.stream)


class _AnyTool(Approvals):
    """Shows the arguments of tools that are not functions, which an item's `arguments` lacks."""

    def _paused(self, interruptions: Sequence[ToolApprovalItem]) -> Outcome:
        outcome, items = super()._paused(interruptions), by_id(interruptions)
        if not isinstance(outcome, Paused):
            return outcome
        return Paused([replace(r, args=_action(items[r.id]) or r.args) for r in outcome.requests])


def _action(item: ToolApprovalItem) -> Args:
    raw = item.raw_item if isinstance(item.raw_item, dict) else item.raw_item.model_dump()
    if raw.get("type") == "custom_tool_call":
        return {"input": raw.get("input")}
    action = raw.get("action") or raw.get("operation") or {}
    return {name: value for name, value in action.items() if value is not None}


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
