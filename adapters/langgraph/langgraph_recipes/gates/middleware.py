"""Approval with LangChain's `HumanInTheLoopMiddleware`.

paused = agent.invoke({"messages": [...]}, config)
request = paused["__interrupt__"][0]
decisions = [{"type": "approve"} for _ in request.value["action_requests"]]
agent.invoke(Command(resume={request.id: {"decisions": decisions}}), config)
"""

from collections.abc import Callable, Mapping
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware


def approval(gated: Mapping[str, Callable[[Any], bool] | None], **options: Any) -> Any:
    """`gated` maps a tool's name to None, or to a test of whether a call of it needs approval."""
    allowed = {"allowed_decisions": ["approve", "edit", "reject"]}
    interrupt_on: dict[str, Any] = {
        name: {**allowed, "when": when} if when else allowed for name, when in gated.items()
    }
    return HumanInTheLoopMiddleware(interrupt_on=interrupt_on, **options)


def build_agent(
    model: Any, tools: list[Any], prompt: str, checkpointer: Any, middleware: list[Any]
) -> Any:
    """`middleware` holds `approval(...)`, and any other."""
    return create_agent(
        model, tools, system_prompt=prompt, middleware=middleware, checkpointer=checkpointer
    )
