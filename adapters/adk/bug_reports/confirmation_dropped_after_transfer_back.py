# /// script
# requires-python = ">=3.10"
# dependencies = ["google-adk==2.17.1"]
# ///
"""A confirmation is dropped if the agent that asked had been transferred back to."""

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
paid: list[int] = []


class ScriptedModel(BaseLlm):
    replies: list[Any]

    async def generate_content_async(self, *args: Any, **kwargs: Any) -> Any:
        yield LlmResponse(content=ModelContent(self.replies.pop(0)))


def pay(amount: int) -> str:
    """Pays an invoice."""
    paid.append(amount)
    return "paid"


def call(name: str, **args: object) -> Part:
    return Part.from_function_call(name=name, args=args)


async def main() -> int:
    replies = [
        call("transfer_to_agent", agent_name="payer"),  # supervisor, on the first message
        "One invoice is open.",  # payer
        call("transfer_to_agent", agent_name="supervisor"),  # payer, on the second message
        call("transfer_to_agent", agent_name="payer"),  # supervisor
        call("pay", amount=500),  # payer
        "Paid.",  # payer, after the confirmation
    ]
    model = ScriptedModel(model="scripted", replies=replies)
    tool = FunctionTool(pay, require_confirmation=True)
    payer = LlmAgent(name="payer", model=model, tools=[tool])
    runner = InMemoryRunner(LlmAgent(name="supervisor", model=model, sub_agents=[payer]))
    session = await runner.session_service.create_session(app_name=runner.app_name, user_id="u")

    async def send(part: Part) -> list[str]:
        """Runs to the end, and returns the ids of the confirmation requests."""
        run = runner.run_async(user_id="u", session_id=session.id, new_message=UserContent(part))
        return [request async for event in run for request in event.long_running_tool_ids or ()]

    await send(Part(text="Which invoices are open?"))
    (request,) = await send(Part(text="Pay it."))
    yes = FunctionResponse(
        id=request, name="adk_request_confirmation", response={"confirmed": True}
    )
    await send(Part(function_response=yes))

    print("expected: paid [500], unused model replies []")
    print(f"happened: paid {paid}, unused model replies {model.replies}")
    if not paid:
        print("FAULT: the confirmed call never ran, and nothing was raised")
        return 1
    print("OK: the confirmed call ran")
    return 0


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
