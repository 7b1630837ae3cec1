"""Tools read and write `run_context.session_state`. An answer is sent with the run's id."""

from typing import Any

from agno.run import RunContext
from agno.tools import Function

from hitlbench_shim import Recipe, Setup, Tool
from hitlbench_shim.variations import TOKEN, with_state

from ..confirmation import Confirmation
from ..gates.confirmation import function_tool


def _tool(setup: Setup, spec: Tool) -> Function:
    async def body(run_context: Any, **args: Any) -> str:
        return await with_state(setup.world, spec, args, run_context.session_state)

    return function_tool(spec.as_function(body, run_context=RunContext), spec.gated)


def build(setup: Setup) -> Recipe:
    recipe = Confirmation(setup)
    recipe.root.session_state = {TOKEN: None}
    recipe.root.tools = [_tool(setup, spec) for spec in setup.app.root.tools]
    return recipe
