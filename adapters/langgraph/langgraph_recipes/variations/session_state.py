"""The graph's state has a further key, which tools read and update with a `Command`."""

import asyncio
from typing import Any, NotRequired

from langchain.agents import AgentState, create_agent
from langchain.tools import ToolRuntime
from langchain_core.messages import ToolMessage
from langchain_core.tools import BaseTool, StructuredTool
from langgraph.types import Command

from hitlbench_shim import Recipe, Setup, Tool
from hitlbench_shim.variations import TOKEN, with_state

from ..assembly import Parts
from .base import assembled, gate_for


class SignedIn(AgentState[Any]):
    token: NotRequired[str]


def _tool(setup: Setup, spec: Tool) -> BaseTool:
    def body(runtime: Any, **args: Any) -> Any:
        state = {TOKEN: runtime.state.get(TOKEN)}
        result = asyncio.run(with_state(setup.world, spec, args, state))
        message = ToolMessage(result, tool_call_id=runtime.tool_call_id)
        return result if spec.gated else Command(update=state | {"messages": [message]})

    return StructuredTool.from_function(spec.as_function(body, runtime=ToolRuntime))


def _make_agent(parts: Parts) -> Any:
    return create_agent(
        parts.model,
        [_tool(parts.setup, spec) for spec in parts.agent.tools],
        system_prompt=parts.agent.instruction,
        middleware=gate_for(parts),
        state_schema=SignedIn,
        checkpointer=parts.checkpointer,
    )


def build(setup: Setup) -> Recipe:
    return assembled(setup, _make_agent)
