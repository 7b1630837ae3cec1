"""Tools read and write `agent.state`."""

from typing import Any

from strands import ToolContext, tool

from hitlbench_shim import Recipe, Setup, Tool
from hitlbench_shim.variations import TOKEN, with_state

from ..human_in_the_loop import HumanApproval


def _tool(setup: Setup, spec: Tool) -> Any:
    async def body(tool_context: ToolContext, **args: Any) -> str:
        state = {TOKEN: tool_context.agent.state.get(TOKEN)}
        result = await with_state(setup.world, spec, args, state)
        tool_context.agent.state.set(TOKEN, state[TOKEN])
        return result

    return tool(context=True)(spec.as_function(body, tool_context=ToolContext))


def build(setup: Setup) -> Recipe:
    recipe = HumanApproval(setup)
    recipe.team.tools = {name: _tool(setup, spec) for name, spec in setup.app.tools.items()}
    return recipe
