"""Turns away an edit that names another tool than its request does.

The middleware would run that tool without consulting its own entry in `interrupt_on`. If your
form passes `edited_action` on as it comes, check each answer before the resume:

    agent.invoke(Command(resume={request.id: check_same_tool(request.value, answer)}), config)
"""

from typing import Any


def check_same_tool(request: dict[str, Any], answer: dict[str, Any]) -> dict[str, Any]:
    """Takes a request for one call or for a batch, and returns the answer as it is."""
    calls, decisions = request.get("action_requests", [request]), answer.get("decisions", [answer])
    for call, decision in zip(calls, decisions, strict=True):
        if decision["type"] == "edit" and decision["edited_action"]["name"] != call["name"]:
            raise ValueError(f"an edit of {call['name']} cannot name another tool")
    return answer
