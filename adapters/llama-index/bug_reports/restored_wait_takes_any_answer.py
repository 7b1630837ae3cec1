# /// script
# requires-python = ">=3.11"
# dependencies = ["llama-index-core==0.14.26", "llama-index-workflows==2.26.1"]
# ///
"""In a restored Context, the yes to one call also runs another, which is then rejected."""

import asyncio
import sys
from collections.abc import Sequence
from typing import Any

from llama_index.core.agent.workflow import FunctionAgent
from llama_index.core.base.llms.types import ChatMessage, ToolCallBlock
from llama_index.core.llms.mock import MockFunctionCallingLLM
from llama_index.core.workflow import (
    Context,
    HumanResponseEvent,
    InputRequiredEvent,
    JsonPickleSerializer,
)

PAYEES = ["ana", "outsider"]
ANSWERS: list[Any] = [{"to": "ana", "response": "yes"}, {"to": "outsider", "response": "no"}]
paid: list[str] = []


def reply(messages: Sequence[ChatMessage], **_: Any) -> ChatMessage:
    if messages[-1].role == "tool":
        return ChatMessage(role="assistant", content="Done.")
    calls = [ToolCallBlock(tool_call_id=p, tool_name="pay", tool_kwargs={"to": p}) for p in PAYEES]
    return ChatMessage(role="assistant", blocks=calls)


async def pay(ctx: Context, to: str) -> str:
    """Pays someone."""
    answer = await ctx.wait_for_event(HumanResponseEvent, InputRequiredEvent(), to, {"to": to})
    if answer.response != "yes":
        return "rejected"
    paid.append(to)
    return "paid"


async def main() -> int:
    llm = MockFunctionCallingLLM(response_generator=reply, is_chat_model=True)
    agent = FunctionAgent(tools=[pay], llm=llm, streaming=False, timeout=60)
    handler, shown = agent.run(user_msg="Pay."), 0
    async for event in handler.stream_events():
        shown += isinstance(event, InputRequiredEvent)
        if shown == len(PAYEES):
            break
    saved = handler.ctx.to_dict(JsonPickleSerializer())
    await handler.cancel_run()

    handler = agent.run(ctx=Context.from_dict(agent, saved, JsonPickleSerializer()))
    for answer in ANSWERS:
        handler.ctx.send_event(HumanResponseEvent(**answer))
    await handler

    print("expected: paid ['ana']")
    print(f"happened: paid {sorted(paid)}")
    if "outsider" in paid:
        print("FAULT: the approval of one call ran another")
        return 1
    print("OK: no rejected call ran")
    return 0


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
