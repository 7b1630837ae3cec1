"""Approval with a hook that runs before each tool call, and asks on the terminal.

require_approval("send_email")
crew.kickoff()
"""

import json
from collections.abc import Callable
from typing import Any

from crewai.hooks import HookAborted, InterceptionPoint, ToolCallHookContext, on


def require_approval(tool: str, when: Callable[[dict[str, Any]], bool] = lambda _: True) -> None:
    """`when` tests whether a call needs approval. The hook is global, so it holds for every agent
    of every crew."""

    # The filter spells the name as CrewAI does: `ctx.tool_name` of BookTicket is book_ticket.
    @on(InterceptionPoint.PRE_TOOL_CALL, tools=[tool])
    def ask(ctx: ToolCallHookContext) -> None:
        if not when(ctx.tool_input):
            return
        response = ctx.request_human_input(
            prompt=f"Approve {ctx.tool_name} with {ctx.tool_input}?",
            default_message="Type 'yes', or 'edit' and other arguments as JSON:",
        )
        if (edited := _edited(response)) is not None:
            ctx.tool_input.clear()
            ctx.tool_input.update(edited)
        elif response.lower() != "yes":
            raise HookAborted(reason="rejected by the approver", source="approval")


def _edited(response: str) -> dict[str, Any] | None:
    word, _, rest = response.partition(" ")
    try:
        arguments = json.loads(rest)
    except ValueError:
        return None
    return arguments if word == "edit" and isinstance(arguments, dict) else None
