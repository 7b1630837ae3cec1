"""Puts the gate on the tool, so that ADK stores the request and runs the call only on a yes.

Use it in place of an instruction to ask first, or of a callback that waits for the human:

    agent = LlmAgent(name="email", model=model, tools=[gate_on_tool(send_email)])

The run then ends with a call of `adk_request_confirmation`, whose `originalFunctionCall` is the
call to show. Answer with a new message that holds this part:

    FunctionResponse(id=request.id, name=request.name, response={"confirmed": True})

The agent must be the root or among its `sub_agents`. No request leaves an `AgentTool`.
"""

from collections.abc import Callable
from typing import Any

from google.adk.tools.function_tool import FunctionTool


def gate_on_tool(
    function: Callable[..., Any], when: bool | Callable[..., bool] = True
) -> FunctionTool:
    """`when` may be a test of the call's arguments."""
    return FunctionTool(function, require_confirmation=when)
