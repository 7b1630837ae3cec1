"""A gate of the application's own: a tool's `on_invoke_tool` is wrapped, and waits for a human.

agent = Agent(name="assistant", tools=[ask_first(function_tool(send_email), ask_in_chat)])
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any

from agents import FunctionTool
from agents.tool_context import ToolContext


@dataclass(frozen=True)
class Answer:
    approved: bool
    edited: str | None = None
    """Arguments, as JSON, to use in place of the model's."""
    reason: str | None = None


def ask_first(tool: FunctionTool, ask: Callable[[str, str], Awaitable[Answer]]) -> FunctionTool:
    """`ask` takes the tool's name and its arguments as JSON. It may raise `TimeoutError`."""

    async def invoke(ctx: ToolContext[Any], arguments: str) -> Any:
        try:
            answer = await ask(tool.name, arguments)
        except TimeoutError:
            return "Not run: nobody approved it in time."
        if not answer.approved:
            return f"Not run: the approver rejected it. {answer.reason or ''}"
        return await tool.on_invoke_tool(ctx, answer.edited or arguments)

    return replace(tool, on_invoke_tool=invoke)
