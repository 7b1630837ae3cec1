"""Approval with `interrupt()` inside the tool, in a hand-built graph with one `ToolNode`.

paused = graph.invoke({"messages": [...]}, config)
answers = {each.id: {"action": "approve"} for each in paused["__interrupt__"]}
graph.invoke(Command(resume=answers), config)
"""

from collections.abc import Callable
from typing import Any

from langchain_core.messages import SystemMessage
from langgraph.func import task
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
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


def build_graph(
    model: Any, tools: list[Any], prompt: str, checkpointer: Any, **node_options: Any
) -> Any:
    model = model.bind_tools(tools)

    def call_model(state: MessagesState) -> dict[str, Any]:
        return {"messages": [model.invoke([SystemMessage(prompt), *state["messages"]])]}

    builder = StateGraph(MessagesState)
    builder.add_node("model", call_model)
    builder.add_node("tools", ToolNode(tools, **node_options))
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", tools_condition)
    builder.add_edge("tools", "model")
    return builder.compile(checkpointer=checkpointer)
