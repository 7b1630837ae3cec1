"""Gives a call a new id if the model's is empty or was used before.

Put it last in the list, since `after_model` hooks run from last to first:

    create_agent(model, tools, middleware=[approval, distinct_ids], ...)
"""

from typing import Any
from uuid import uuid4

from langchain.agents.middleware import after_model


@after_model
def distinct_ids(state: Any, runtime: Any) -> dict[str, Any]:
    *earlier, reply = [each for each in state["messages"] if each.type == "ai"]
    used = {call["id"] for each in earlier for call in each.tool_calls}
    for call in reply.tool_calls:
        if not call["id"] or call["id"] in used:
            call["id"] = f"call_{uuid4().hex}"
            reply.content = _without_calls(reply.content)
        used.add(call["id"])
    return {"messages": [reply]}


def _without_calls(content: Any) -> Any:
    """Some providers repeat each call here, under its old id. Their clients put them back."""
    if isinstance(content, str):
        return content
    calls = ("tool_use", "function_call", "tool_call")
    return [each for each in content if isinstance(each, str) or each.get("type") not in calls]
