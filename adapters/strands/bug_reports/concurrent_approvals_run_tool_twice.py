# /// script
# requires-python = ">=3.10"
# dependencies = ["strands-agents==1.70.0"]
# ///
"""An approval that arrives again while its tool is running runs the tool again."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from typing import Any
from unittest.mock import Mock

from strands import Agent, tool
from strands.models.model import Model
from strands.session import SnapshotSessionManager
from strands.storage import InMemoryStorage
from strands.vended_interventions.hitl import HumanInTheLoop

os.environ["OTEL_SDK_DISABLED"] = "true"
storage = InMemoryStorage()
started, may_return = asyncio.Event(), asyncio.Event()
paid: list[int] = []


class ScriptedModel(Model):
    update_config = get_config = structured_output = Mock(return_value={})

    async def stream(self, messages: Any, *args: Any, **kwargs: Any) -> AsyncIterator[Any]:
        yield {"messageStart": {"role": "assistant"}}
        if len(messages) == 1:
            yield {"contentBlockStart": {"start": {"toolUse": {"toolUseId": "1", "name": "pay"}}}}
            yield {"contentBlockDelta": {"delta": {"toolUse": {"input": '{"amount": 500}'}}}}
        else:
            yield {"contentBlockDelta": {"delta": {"text": "Done."}}}
        yield {"contentBlockStop": {}}
        yield {"messageStop": {"stopReason": "tool_use" if len(messages) == 1 else "end_turn"}}


@tool
async def pay(amount: int) -> str:
    """Pays an invoice."""
    paid.append(amount)
    if not started.is_set():
        started.set()
        await may_return.wait()
    return "paid"


async def handle_request(prompt: Any) -> list[str]:
    session, gate = SnapshotSessionManager("session", storage=storage), HumanInTheLoop()
    agent = Agent(ScriptedModel(), tools=[pay], interventions=[gate], session_manager=session)
    return [each.id for each in (await agent.invoke_async(prompt)).interrupts or []]


async def main() -> int:
    (request,) = await handle_request("Pay the invoice.")
    yes = [{"interruptResponse": {"interruptId": request, "response": "yes"}}]
    first = asyncio.create_task(handle_request(yes))
    await asyncio.wait_for(started.wait(), timeout=60)
    second = asyncio.create_task(handle_request(yes))
    await asyncio.wait([second], timeout=20)  # Times out only if it is made to wait for the first.
    may_return.set()
    for outcome in await asyncio.gather(first, second, return_exceptions=True):
        if isinstance(outcome, Exception):
            print(f"\na request raised {outcome!r}")

    print(f"\nexpected: paid [500]\nhappened: paid {paid}")
    print("FAULT: one approved call ran twice" if len(paid) > 1 else "OK: the call ran once")
    return 1 if len(paid) > 1 else 0


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
