# /// script
# requires-python = ">=3.10"
# dependencies = ["langgraph==1.3.6"]
# ///
"""A run with no input gives the answer to a node's first interrupt to its second."""

import os
import sys
from typing import TypedDict

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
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
    graph.invoke(Command(resume=True), config)
    (second,) = graph.get_state(config).interrupts
    print(f"now open: {second.value!r}")

    # As a worker does that picks up the unfinished threads after a restart.
    graph.invoke(None, config)

    print("expected: deleted []")
    print(f"happened: deleted {deleted}")
    if deleted:
        print("FAULT: a run with no input approved the second interrupt")
        return 1
    print("OK: the second interrupt still waits")
    return 0


if __name__ == "__main__":
    sys.exit(main())
