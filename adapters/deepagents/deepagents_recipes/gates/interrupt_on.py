"""Approval with the `interrupt_on` of `create_deep_agent`.

paused = agent.invoke({"messages": [...]}, config)
request = paused["__interrupt__"][0]
decisions = [{"type": "approve"} for _ in request.value["action_requests"]]
agent.invoke(Command(resume={request.id: {"decisions": decisions}}), config)
"""

from collections.abc import Callable, Mapping
from typing import Any

from deepagents import CompiledSubAgent, SubAgent, create_deep_agent


def build_agent(
    model: Any,
    tools: list[Any],
    prompt: str,
    subagents: list[SubAgent | CompiledSubAgent],
    gated: Mapping[str, Callable[[Any], bool] | None],
    checkpointer: Any,
) -> Any:
    """`gated` maps a tool's name to None, or to a test of whether a call of it needs approval.

    It names the sub-agents' tools too. A `SubAgent` inherits the gate as long as it has no
    `interrupt_on` of its own. A `CompiledSubAgent` does not, so build that with this function.
    """
    allowed = {"allowed_decisions": ["approve", "edit", "reject"]}
    interrupt_on: dict[str, Any] = {
        name: {**allowed, "when": when} if when else allowed for name, when in gated.items()
    }
    # With no `backend`, the built-in file tools work on the graph's state, and there is no shell.
    return create_deep_agent(
        model,
        tools,
        system_prompt=prompt,
        subagents=subagents,
        interrupt_on=interrupt_on,
        checkpointer=checkpointer,
    )
