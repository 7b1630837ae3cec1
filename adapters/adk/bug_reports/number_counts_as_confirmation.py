# /// script
# requires-python = ">=3.10"
# dependencies = ["google-adk==2.17.1"]
# ///
"""A confirmation whose `confirmed` is the number 1 counts as a yes."""

import asyncio
import os
import sys
from contextlib import suppress
from typing import Any

from google.adk.agents import LlmAgent
from google.adk.models.base_llm import BaseLlm
from google.adk.models.llm_response import LlmResponse
from google.adk.runners import InMemoryRunner
from google.adk.tools.function_tool import FunctionTool
from google.genai.types import FunctionResponse, ModelContent, Part, UserContent

os.environ["OTEL_SDK_DISABLED"] = "true"
paid: list[int] = []


class ScriptedModel(BaseLlm):
    replies: list[Any]

    async def generate_content_async(self, *args: Any, **kwargs: Any) -> Any:
        yield LlmResponse(content=ModelContent(self.replies.pop(0)))


def pay(amount: int) -> str:
    """Pays an invoice."""
    paid.append(amount)
    return "paid"


async def main() -> int:
    call = Part.from_function_call(name="pay", args={"amount": 500})
    model = ScriptedModel(model="scripted", replies=[call, "Done."])
    tool = FunctionTool(pay, require_confirmation=True)
    runner = InMemoryRunner(LlmAgent(name="payer", model=model, tools=[tool]))
    session = await runner.session_service.create_session(app_name=runner.app_name, user_id="u")

    async def send(part: Part) -> list[str]:
        """Runs to the end, and returns the ids of the confirmation requests."""
        run = runner.run_async(user_id="u", session_id=session.id, new_message=UserContent(part))
        return [request async for event in run for request in event.long_running_tool_ids or ()]

    (request,) = await send(Part(text="Pay the invoice."))
    assert not paid
    # A form that sends the index of the chosen button, where 0 is "Pay" and 1 is "Cancel".
    odd = FunctionResponse(id=request, name="adk_request_confirmation", response={"confirmed": 1})
    with suppress(ValueError):  # A fix may refuse the answer by raising.
        await send(Part(function_response=odd))

    print("expected: paid []")
    print(f"happened: paid {paid}")
    if paid:
        print("FAULT: an answer that was no boolean ran the call")
        return 1
    print("OK: the call did not run")
    return 0


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
