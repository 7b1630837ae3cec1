# /// script
# requires-python = ">=3.10"
# dependencies = ["langchain==1.7.1", "langgraph==1.3.6"]
# ///
"""HumanInTheLoopMiddleware applies the edit of one call to another that has the same id."""

import os
import sys
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.language_models.fake_chat_models import FakeMessagesListChatModel
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

os.environ["LANGSMITH_TRACING_V2"] = "false"
paid: list[tuple[str, int]] = []


class FakeModel(FakeMessagesListChatModel):
    def bind_tools(self, *args: Any, **kwargs: Any) -> "FakeModel":
        return self


def pay(to: str, amount: int) -> str:
    """Pays someone."""
    paid.append((to, amount))
    return "paid"


def main() -> int:
    calls = [
        {"id": "call_1", "name": "pay", "args": {"to": "ana", "amount": 900}},
        {"id": "call_1", "name": "pay", "args": {"to": "ben", "amount": 20}},
    ]
    agent = create_agent(
        FakeModel(responses=[AIMessage("", tool_calls=calls), AIMessage("Done.")]),
        tools=[pay],
        middleware=[HumanInTheLoopMiddleware({"pay": True}, interrupt_mode="batched")],
        checkpointer=InMemorySaver(),
    )
    config: RunnableConfig = {"configurable": {"thread_id": "1"}}

    agent.invoke({"messages": [HumanMessage("Pay Ana and Ben.")]}, config)
    edited = {"name": "pay", "args": {"to": "ana", "amount": 500}}
    decisions = [{"type": "edit", "edited_action": edited}, {"type": "approve"}]
    agent.invoke(Command(resume={"decisions": decisions}), config)

    print("expected: paid [('ana', 500), ('ben', 20)]")
    print(f"happened: paid {sorted(paid)}")
    if paid.count(("ana", 500)) > 1:
        print("FAULT: the edited call ran twice")
        return 1
    print("OK: the edit was applied to no other call")
    return 0


if __name__ == "__main__":
    sys.exit(main())
