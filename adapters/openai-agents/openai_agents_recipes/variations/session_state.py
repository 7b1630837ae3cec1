"""Tools read and write the run's context, a dictionary that is saved with the `RunState`."""

from typing import Any

from agents import FunctionTool
from agents.tool_context import ToolContext

from hitlbench_shim import Outcome, Recipe, Setup, Tool
from hitlbench_shim.variations import with_state

from ..gates.hardened import safe_tool
from ..gates.needs_approval import State, gated_tool
from ..needs_approval import NeedsApproval
from .base import varied


class SessionState(NeedsApproval):
    async def open(self) -> None:
        self.context = None  # Any other would replace the saved one.
        await super().open()

    def tool(self, tool: Tool) -> FunctionTool:
        async def body(ctx: ToolContext[Any], **args: Any) -> str:
            return await with_state(self.setup.world, tool, args, ctx.context)

        made = gated_tool(tool.as_function(body, ctx=ToolContext[Any]), tool.gated)
        return safe_tool(made) if self.setup.recipe == "hardened" else made

    async def run(self, thread: str, start: str | State) -> Outcome:
        self.context = {} if isinstance(start, str) else None
        try:
            return await super().run(thread, start)
        finally:
            self.context = None


def build(setup: Setup) -> Recipe:
    return varied(SessionState, setup)
