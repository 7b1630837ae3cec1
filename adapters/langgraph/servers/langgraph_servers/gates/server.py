"""An agent with `HumanInTheLoopMiddleware`, for the LangGraph server, which adds the checkpointer.

graph = create_agent(model, tools, middleware=middleware_for(gated))
# langgraph.json: {"dependencies": ["."], "graphs": {"agent": "./agent.py:graph"}}
"""

from collections.abc import Callable, Mapping
from typing import Any

from langchain.agents.middleware import HumanInTheLoopMiddleware


def middleware_for(gated: Mapping[str, Callable[[Any], bool] | None]) -> list[Any]:
    """`gated` maps a tool's name to None, or to a test of whether a call of it needs approval."""
    allowed = {"allowed_decisions": ["approve", "edit", "reject"]}
    interrupt_on: dict[str, Any] = {
        name: {**allowed, "when": when} if when else allowed for name, when in gated.items()
    }
    gate = HumanInTheLoopMiddleware(interrupt_on=interrupt_on)
    middleware: list[Any] = [gate]
    return middleware
