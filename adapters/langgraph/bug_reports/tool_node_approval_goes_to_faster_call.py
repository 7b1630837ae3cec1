# /// script
# requires-python = ">=3.10"
# dependencies = ["langgraph==1.3.6", "langgraph-prebuilt==1.2.0"]
# ///
"""In a ToolNode, the approval of one call runs another that reaches interrupt() sooner."""

import os
import sys
import threading

from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import Command, interrupt

os.environ["LANGSMITH_TRACING_V2"] = "false"
SLOW, FAST = "ana@example.com", "outsider@example.net"
fast_has_asked = threading.Event()
sent: list[str] = []


def send_email(to: str) -> str:
    """Sends an email, if a human approves."""
    if to == SLOW:
        # Stands for a slow look-up. The time-out ends it only if the calls run one by one.
        fast_has_asked.wait(timeout=10)
    try:
        approved = interrupt(to)
    finally:
        if to == FAST:
            fast_has_asked.set()
    if approved:
        sent.append(to)
    return "sent" if approved else "rejected"


def main() -> int:
    builder = StateGraph(MessagesState).add_node("tools", ToolNode([send_email]))
    graph = builder.add_edge(START, "tools").compile(checkpointer=InMemorySaver())
    config: RunnableConfig = {"configurable": {"thread_id": "1"}}
    calls = [
        {"id": "call_1", "name": "send_email", "args": {"to": SLOW}},
        {"id": "call_2", "name": "send_email", "args": {"to": FAST}},
    ]

    graph.invoke({"messages": [AIMessage("", tool_calls=calls)]}, config)
    shown = graph.get_state(config).interrupts
    print(f"shown: {[each.value for each in shown]}")
    fast_has_asked.clear()
    graph.invoke(Command(resume={shown[0].id: True}), config)

    print(f"expected: sent to {[shown[0].value]}")
    print(f"happened: sent to {sent}")
    if any(to != shown[0].value for to in sent):
        print("FAULT: the approval of one call ran another")
        return 1
    print("OK: no call ran without its own approval")
    return 0


if __name__ == "__main__":
    sys.exit(main())
