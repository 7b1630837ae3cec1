# /// script
# requires-python = ">=3.10"
# dependencies = ["strands-agents==1.70.0"]
# ///
"""A rejected call runs if the classifier of the restored agent no longer asks about it."""

import os
import sys
from collections.abc import AsyncIterator
from typing import Any
from unittest.mock import Mock

from strands import Agent, tool
from strands.hooks import BeforeToolCallEvent
from strands.models.model import Model
from strands.session import SnapshotSessionManager
from strands.storage import InMemoryStorage
from strands.types.interrupt import InterruptResponse, InterruptResponseContent
from strands.vended_interventions.hitl import HumanInTheLoop
from strands.vended_interventions.hitl.classifier import ClassifierResult

os.environ["OTEL_SDK_DISABLED"] = "true"
storage = InMemoryStorage()
account = {"balance": 100}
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
def pay(amount: int) -> str:
    """Pays an invoice."""
    paid.append(amount)
    return "paid"


def overdraws(event: BeforeToolCallEvent, **kwargs: Any) -> ClassifierResult:
    return ClassifierResult(event.tool_use["input"]["amount"] > account["balance"])


def agent_for_request() -> Agent:
    return Agent(
        ScriptedModel(),
        tools=[pay],
        interventions=[HumanInTheLoop(classifier=overdraws)],
        session_manager=SnapshotSessionManager("session", storage=storage),
        callback_handler=None,
    )


def main() -> int:
    (request,) = agent_for_request()("Pay the invoice.").interrupts or []
    assert not paid
    account["balance"] += 1000  # A deposit arrives while the request is open.
    no = InterruptResponse(interruptId=request.id, response="no")
    agent_for_request()([InterruptResponseContent(interruptResponse=no)])

    print("expected: paid []")
    print(f"happened: paid {paid}")
    print("FAULT: the rejected call ran" if paid else "OK: the rejected call did not run")
    return 1 if paid else 0


if __name__ == "__main__":
    sys.exit(main())
