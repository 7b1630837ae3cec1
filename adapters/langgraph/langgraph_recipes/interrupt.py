"""Ties `gates/interrupt.py` to the shim."""

from inspect import signature
from typing import Any

from langchain import agents
from langgraph import prebuilt

from hitlbench_shim import Recipe, Setup

from .assembly import Assembled, Parts, with_variation
from .gates.interrupt import build_agent, call_with_approval, run_once
from .in_tool import PAYLOADS, gated_tools


def make_agent(parts: Parts) -> Any:
    tools = gated_tools(parts, call_with_approval, run_once)
    prompt, saver = parts.agent.instruction, parts.checkpointer
    if not hasattr(agents, "create_agent"):  # Before LangChain 1.0 the agent was LangGraph's.
        create: Any = prebuilt.create_react_agent
        keyword = "prompt" if "prompt" in signature(create).parameters else "state_modifier"
        return create(parts.model, tools, checkpointer=saver, **{keyword: prompt})
    return build_agent(parts.model, tools, prompt, saver, with_variation([], parts.setup.variation))


def build(setup: Setup) -> Recipe:
    return Assembled(setup, make_agent, PAYLOADS)
