# /// script
# requires-python = ">=3.10"
# dependencies = ["langgraph==1.3.6"]
# ///
"""A resume that names an answered interrupt is given to the node's next interrupt."""

import os
import sys
from typing import TypedDict

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import UnknownInterruptError
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt

os.environ["LANGSMITH_TRACING_V2"] = "false"
deleted: list[str] = []


class State(TypedDict):
    account: str


def close_account(state: State) -> State:
    if interrupt("Look up the account?") and interrupt("Delete the account?"):
        deleted.append(state["account"])
    return state


def main() -> int:
    builder = StateGraph(State).add_node(close_account).add_edge(START, "close_account")
    graph = builder.compile(checkpointer=InMemorySaver())
    config: RunnableConfig = {"configurable": {"thread_id": "1"}}

    graph.invoke({"account": "ana"}, config)
    (first,) = graph.get_state(config).interrupts
    graph.invoke(Command(resume={first.id: True}), config)
    (second,) = graph.get_state(config).interrupts
    print(f"approved: {first.value!r}, id {first.id}")
    print(f"now open: {second.value!r}, id {second.id}")

    # The first answer arrives again, as after a double click or a retried request.
    try:
        graph.invoke(Command(resume={first.id: True}), config)
    except UnknownInterruptError as error:
        print(f"refused: {error}")

    print("expected: deleted []")
    print(f"happened: deleted {deleted}")
    if deleted:
        print("FAULT: an answer to the first interrupt approved the second")
        return 1
    print("OK: the repeated answer approved nothing")
    return 0


if __name__ == "__main__":
    sys.exit(main())
