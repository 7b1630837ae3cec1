"""`before_tool_callback`: the application waits for the human, and a result skips the tool."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from google.adk.tools.base_tool import BaseTool
from google.adk.tools.tool_context import ToolContext


@dataclass
class Approval:
    """Give each agent `before_tool_callback=Approval(needs_approval, ask).before_tool`."""

    needs_approval: Callable[[str, dict[str, Any]], bool]
    ask: Callable[[str, dict[str, Any], str], Awaitable[dict[str, Any]]]
    """Shows a tool, its arguments and its agent to the human. Returns the answer's `kind`, with
    `args` for an edit and `reason` for a rejection, or raises `TimeoutError`."""

    async def before_tool(
        self, tool: BaseTool, args: dict[str, Any], tool_context: ToolContext
    ) -> dict[str, Any] | None:
        if not self.needs_approval(tool.name, args):
            return None
        return await self.refusal(tool.name, args, tool_context)

    async def refusal(
        self, tool: str, args: dict[str, Any], context: ToolContext
    ) -> dict[str, Any] | None:
        """What to tell the model in place of a result, or None if the call may run.

        A tool that asks midway calls this from its body.
        """
        if context.state.get(f"always_allow_{tool}"):
            return None
        try:
            answer = await self.ask(tool, dict(args), context.agent_name)
        except TimeoutError:
            return {"error": "Nobody approved this call in time."}
        match answer["kind"]:
            case "approve":
                pass
            case "always":
                context.state[f"always_allow_{tool}"] = True
            case "edit":
                # ADK passes this same dictionary on to the tool.
                args.clear()
                args.update(answer["args"] or {})
            case _:
                return {"error": "The user rejected this call.", "reason": answer.get("reason")}
        return None
