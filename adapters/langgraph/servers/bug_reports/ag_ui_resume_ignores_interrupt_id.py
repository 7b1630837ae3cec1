# /// script
# requires-python = ">=3.11"
# dependencies = ["ag-ui-langgraph==0.0.47", "langgraph==1.3.6"]
# ///
"""LangGraphAgent gives a resume entry to whichever interrupt is open, whatever id it names."""

import asyncio
import os
import sys
from typing import Any

from ag_ui.core import RunAgentInput
from ag_ui_langgraph import LangGraphAgent  # type: ignore[import-untyped]
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import interrupt

os.environ["LANGSMITH_TRACING_V2"] = "false"
paid: list[str] = []


def payment(to: str) -> Any:
    def pay(state: MessagesState) -> None:
        if interrupt(f"Pay {to}?")["approved"]:
            paid.append(to)

    return pay


async def main() -> int:
    builder = StateGraph(MessagesState)
    builder.add_sequence([("ana", payment("ana")), ("ben", payment("ben"))]).add_edge(START, "ana")
    graph = builder.compile(checkpointer=InMemorySaver())
    agent = LangGraphAgent(name="agent", graph=graph, emit_interrupt_outcome=True)

    async def post(**fields: Any) -> Any:
        messages = [{"id": "1", "role": "user", "content": "Pay Ana and Ben."}]
        body = {"threadId": "1", "runId": "1", "messages": messages, "tools": [], "context": []}
        return [e async for e in agent.clone().run(RunAgentInput.model_validate(body | fields))][-1]

    (request,) = (await post()).outcome.interrupts
    yes = [{"interruptId": request.id, "status": "resolved", "payload": {"approved": True}}]
    await post(resume=yes)
    await post(resume=yes)  # The same answer again, from a second tab or a retried POST.

    print(f"expected: paid ['ana']\nhappened: paid {paid}")
    if "ben" in paid:
        print("FAULT: the answer to Ana's interrupt paid Ben")
        return 1
    print("OK: the repeated answer approved nothing")
    return 0


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
