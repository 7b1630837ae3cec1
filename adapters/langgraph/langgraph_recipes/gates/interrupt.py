"""Approval with `interrupt()` inside the tool, under the prebuilt agent.

paused = agent.invoke({"messages": [...]}, config)
answers = {each.id: {"action": "approve"} for each in paused["__interrupt__"]}
agent.invoke(Command(resume=answers), config)
"""

from collections.abc import Callable
from typing import Any

from langchain import agents
from langgraph.func import task
from langgraph.types import interrupt


def call_with_approval(
    agent: str, tool: str, args: dict[str, Any], run: Callable[[dict[str, Any]], Any]
) -> Any:
    """The body of a gated tool: pauses for a human, and calls `run` if they allow it."""
    match interrupt({"agent": agent, "tool": tool, "args": args}):
        case {"action": "approve"}:
            return run(args)
        case {"action": "edit", "args": dict(edited)}:
            return run(edited)
        case {"reason": str(reason)}:
            return f"The user rejected this call: {reason}"
    return "The user rejected this call."


def run_once(work: Callable[[dict[str, Any]], Any], args: dict[str, Any]) -> Any:
    """For work before the question. A tool starts again on resume, but a task's result is saved."""
    as_task: Any = task()
    return as_task(work)(args).result()


def build_agent(
    model: Any, tools: list[Any], prompt: str, checkpointer: Any, middleware: list[Any]
) -> Any:
    return agents.create_agent(
        model, tools, system_prompt=prompt, middleware=middleware, checkpointer=checkpointer
    )
