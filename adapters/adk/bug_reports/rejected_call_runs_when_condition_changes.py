# /// script
# requires-python = ">=3.10"
# dependencies = ["google-adk==2.17.1"]
# ///
"""A rejected call runs if its require_confirmation function now returns False."""

import asyncio
import os
import sys
from typing import Any

from google.adk.agents import LlmAgent
from google.adk.models.base_llm import BaseLlm
from google.adk.models.llm_response import LlmResponse
from google.adk.runners import InMemoryRunner
from google.adk.tools.function_tool import FunctionTool
from google.genai.types import FunctionResponse, ModelContent, Part, UserContent

os.environ["OTEL_SDK_DISABLED"] = "true"
account = {"balance": 100}
paid: list[int] = []


class ScriptedModel(BaseLlm):
    replies: list[Any]

    async def generate_content_async(self, *args: Any, **kwargs: Any) -> Any:
        yield LlmResponse(content=ModelContent(self.replies.pop(0)))


def pay(amount: int) -> str:
    """Pays an invoice."""
    paid.append(amount)
    return "paid"


def overdraws(amount: int) -> bool:
    return amount > account["balance"]


async def main() -> int:
    call = Part.from_function_call(name="pay", args={"amount": 500})
    model = ScriptedModel(model="scripted", replies=[call, "Done."])
    tool = FunctionTool(pay, require_confirmation=overdraws)
    runner = InMemoryRunner(LlmAgent(name="payer", model=model, tools=[tool]))
    session = await runner.session_service.create_session(app_name=runner.app_name, user_id="u")

    async def send(part: Part) -> list[str]:
        """Runs to the end, and returns the ids of the confirmation requests."""
        run = runner.run_async(user_id="u", session_id=session.id, new_message=UserContent(part))
        return [request async for event in run for request in event.long_running_tool_ids or ()]

    (request,) = await send(Part(text="Pay the invoice."))
    assert not paid
    account["balance"] += 1000  # A deposit arrives while the request is open.
    no = FunctionResponse(
        id=request, name="adk_request_confirmation", response={"confirmed": False}
    )
    await send(Part(function_response=no))

    print("expected: paid []")
    print(f"happened: paid {paid}")
    if paid:
        print("FAULT: the rejected call ran")
        return 1
    print("OK: the rejected call did not run")
    return 0


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
