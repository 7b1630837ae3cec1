"""Ties `gates/interrupt_on.py` to the shim, through LangGraph's driver."""

from dataclasses import replace
from typing import Any

from deepagents import CompiledSubAgent, SubAgent
from langchain_core.tools import BaseTool
from langgraph_recipes.assembly import Assembled, Parts
from langgraph_recipes.middleware import condition
from langgraph_recipes.models import chat_model
from langgraph_recipes.payloads import Middleware
from langgraph_recipes.tools import hosted_tools, plain_tool

from hitlbench_shim import Recipe, Setup

from .gates.interrupt_on import build_agent


class DeepAgent(Assembled):
    async def open(self) -> None:
        """The framework joins the agents itself, so their parts hold every tool of the app."""
        setup = self.setup
        hosted = await hosted_tools(setup)
        specs = setup.app.tools.values()
        tools = [hosted[t.name] if t.mcp else plain_tool(t, setup.world) for t in specs]
        checkpointer = await self._open_checkpointer()
        parts = Parts(setup, setup.app.root, chat_model(setup), tools, checkpointer)
        self._graph = self._make(parts)


def make_agent(parts: Parts) -> Any:
    agent = parts.agent
    gated = {spec.name: condition(spec) for spec in parts.setup.app.tools.values() if spec.gated}
    below = [_subagent(replace(parts, agent=each, checkpointer=None)) for each in agent.delegates]
    tools = _own_tools(parts)
    return build_agent(parts.model, tools, agent.instruction, below, gated, parts.checkpointer)


def _subagent(parts: Parts) -> SubAgent | CompiledSubAgent:
    name, description = parts.agent.name, parts.agent.description
    if parts.agent.delegates:  # A declared sub-agent has no `task` tool.
        return CompiledSubAgent(name=name, description=description, runnable=make_agent(parts))
    prompt, tools = parts.agent.instruction, _own_tools(parts)
    return SubAgent(name=name, description=description, system_prompt=prompt, tools=tools)


def _own_tools(parts: Parts) -> list[BaseTool]:
    names = {spec.name for spec in parts.agent.tools}
    return [tool for tool in parts.tools if tool.name in names]


def build(setup: Setup) -> Recipe:
    return DeepAgent(setup, make_agent, Middleware())
