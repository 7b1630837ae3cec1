# /// script
# requires-python = ">=3.11"
# dependencies = ["pydantic-ai-slim[ag-ui]==2.81.0"]
# ///
"""With a conversation store, a repeated answer approves a later call that has the same id."""

import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator
from typing import Any

os.environ["PYDANTIC_AI_NO_VERSION_CHECK"] = "1"

from pydantic_ai import Agent, DeferredToolRequests, Tool
from pydantic_ai.conversation_store import InMemoryConversationStore
from pydantic_ai.models.function import DeltaToolCall, FunctionModel
from pydantic_ai.ui.ag_ui import AGUIAdapter

paid: list[str] = []


def pay(to: str) -> str:
    """Pays someone."""
    paid.append(to)
    return "paid"


async def model(messages: list[Any], _: Any) -> AsyncIterator[Any]:
    """It numbers the calls of each reply from 0, as some providers do."""
    last = messages[-1].parts[-1]
    if last.part_kind == "user-prompt":
        yield {0: DeltaToolCall("pay", json.dumps({"to": last.content}), tool_call_id="call_0")}
    else:
        yield "Done."


async def main() -> int:
    tools = [Tool(pay, requires_approval=True)]
    output: Any = [str, DeferredToolRequests]
    agent = Agent(FunctionModel(stream_function=model), tools=tools, output_type=output)
    store = InMemoryConversationStore()

    async def post(**fields: Any) -> None:
        body = {"threadId": "1", "runId": "1", "messages": [], "tools": [], "context": []}
        given = AGUIAdapter.build_run_input(json.dumps(body | fields).encode())
        async for _ in AGUIAdapter(agent, given, conversation_store=store).run_stream():
            pass

    yes = [{"interruptId": "int-call_0", "status": "resolved", "payload": {"approved": True}}]
    await post(messages=[{"id": "1", "role": "user", "content": "ana"}])
    await post(resume=yes)
    await post(messages=[{"id": "2", "role": "user", "content": "ben"}])
    await post(resume=yes)  # The first answer again, from a tab that still shows Ana's request.

    print(f"expected: paid ['ana']\nhappened: paid {paid}")
    if "ben" in paid:
        print("FAULT: the answer to Ana's request paid Ben")
        return 1
    print("OK: the repeated answer was turned away")
    return 0


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
