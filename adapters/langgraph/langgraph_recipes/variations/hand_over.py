"""The middleware gates the tool that calls a sub-agent."""

from typing import Any

from langchain_core.tools import BaseTool, StructuredTool

from hitlbench_shim import Recipe, Setup
from hitlbench_shim.variations import without_hand_overs

from ..assembly import Parts
from ..gates.middleware import build_agent
from .base import assembled, gate_for


def _taking_input(delegation: Any) -> BaseTool:
    def call(input: str) -> Any:
        return delegation.func(input)

    return StructuredTool.from_function(call, None, delegation.name, delegation.description)


def build(setup: Setup) -> Recipe:
    setup, hand_overs = without_hand_overs(setup)

    def make(parts: Parts) -> Any:
        own = [hand_overs[to.name] for to in parts.agent.delegates if to.name in hand_overs]
        names = {tool.name for tool in own}
        tools = [_taking_input(tool) if tool.name in names else tool for tool in parts.tools]
        prompt, gate = parts.agent.instruction, gate_for(parts, own)
        return build_agent(parts.model, tools, prompt, parts.checkpointer, gate)

    return assembled(setup, make)
