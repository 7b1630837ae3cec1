"""Keeps a call from running with a number that its approver could not be shown.

LangChain reads `NaN` and `1e999` as floats, and both servers send those to the client as `null`.
Put this after the approval middleware:

    create_agent(model, tools, middleware=[approval, FiniteNumbers()], ...)
"""

import json
from collections.abc import Callable
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ToolCallRequest
from langchain_core.messages import ToolMessage


class FiniteNumbers(AgentMiddleware):
    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[..., Any]) -> Any:
        return _refusal(request) or handler(request)

    async def awrap_tool_call(self, request: ToolCallRequest, handler: Callable[..., Any]) -> Any:
        return _refusal(request) or await handler(request)


def _refusal(request: ToolCallRequest) -> ToolMessage | None:
    call = request.tool_call
    try:
        json.dumps(call["args"], allow_nan=False)
    except ValueError:
        text = "This call was not run: every number in its arguments must be finite."
        return ToolMessage(text, tool_call_id=call["id"], name=call["name"], status="error")
    return None
