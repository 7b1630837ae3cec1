"""Tools read and write `tool_context.state`."""

from typing import Any

from google.adk.tools.function_tool import FunctionTool
from google.adk.tools.tool_context import ToolContext

from hitlbench_shim import Recipe, Setup, Tool
from hitlbench_shim.variations import with_state

from ..agents import build_agents
from .base import driven


def build(setup: Setup) -> Recipe:
    def tool(spec: Tool) -> FunctionTool:
        async def body(tool_context: Any, **args: Any) -> dict[str, Any]:
            return {"result": await with_state(setup.world, spec, args, tool_context.state)}

        function = spec.as_function(body, tool_context=ToolContext)
        return FunctionTool(function, require_confirmation=spec.gated)

    return driven(setup, build_agents(setup, lambda agent: [tool(each) for each in agent.tools]))
