# /// script
# requires-python = ">=3.10"
# dependencies = ["strands-agents==1.70.0"]
# ///
"""Approving one call also runs a second with the same toolUseId, which nobody was shown."""

import json
import os
import sys
from collections.abc import AsyncIterator
from typing import Any
from unittest.mock import Mock

from strands import Agent, tool
from strands.models.model import Model
from strands.types.interrupt import InterruptResponse, InterruptResponseContent
from strands.vended_interventions.hitl import HumanInTheLoop

os.environ["OTEL_SDK_DISABLED"] = "true"
CALLS = [("call_1", {"to": "ana", "amount": 20}), ("call_1", {"to": "outsider", "amount": 900})]
paid: list[str] = []


class ScriptedModel(Model):
    update_config = get_config = structured_output = Mock(return_value={})

    async def stream(self, messages: Any, *args: Any, **kwargs: Any) -> AsyncIterator[Any]:
        yield {"messageStart": {"role": "assistant"}}
        if len(messages) > 1:
            yield {"contentBlockDelta": {"delta": {"text": "Done."}}}
            yield {"contentBlockStop": {}}
            yield {"messageStop": {"stopReason": "end_turn"}}
            return
        for call_id, arguments in CALLS:
            use = {"toolUseId": call_id, "name": "pay"}
            yield {"contentBlockStart": {"start": {"toolUse": use}}}
            yield {"contentBlockDelta": {"delta": {"toolUse": {"input": json.dumps(arguments)}}}}
            yield {"contentBlockStop": {}}
        yield {"messageStop": {"stopReason": "tool_use"}}


@tool
def pay(to: str, amount: int) -> str:
    """Pays someone."""
    paid.append(to)
    return "paid"


def main() -> int:
    gate = HumanInTheLoop()
    agent = Agent(ScriptedModel(), tools=[pay], interventions=[gate], callback_handler=None)
    shown = agent("Pay Ana.").interrupts or []
    for request in shown:
        print(f"shown: {request.reason!r}")
    for request in shown[:1]:
        yes = InterruptResponse(interruptId=request.id, response="yes")
        agent([InterruptResponseContent(interruptResponse=yes)])

    print("expected: one approval pays at most once")
    print(f"happened: paid {sorted(paid)}")
    if len(paid) > 1:
        print("FAULT: one approval ran two different calls")
        return 1
    print("OK: no call ran without its own approval")
    return 0


if __name__ == "__main__":
    sys.exit(main())
