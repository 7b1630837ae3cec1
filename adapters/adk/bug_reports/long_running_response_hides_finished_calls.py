# /// script
# requires-python = ">=3.10"
# dependencies = ["google-adk==2.17.1"]
# ///
"""A second response to a long-running call hides what the model did after the first."""

import asyncio
import os
import sys
from collections.abc import AsyncGenerator

from google.adk.agents import LlmAgent
from google.adk.models.base_llm import BaseLlm
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.adk.runners import InMemoryRunner
from google.adk.tools.long_running_tool import LongRunningFunctionTool
from google.genai.types import FunctionResponse, ModelContent, Part, UserContent

os.environ["OTEL_SDK_DISABLED"] = "true"
paid: list[int] = []


def ask_human(amount: int) -> dict[str, str]:
    """Asks for the approval of a payment."""
    return {"status": "pending"}


def pay(amount: int) -> str:
    """Pays an invoice."""
    paid.append(amount)
    return "paid"


class ObedientModel(BaseLlm):
    """Asks first. Pays only if it sees an approval, and no payment yet."""

    async def generate_content_async(
        self, llm_request: LlmRequest, stream: bool = False
    ) -> AsyncGenerator[LlmResponse, None]:
        parts = [part for content in llm_request.contents for part in content.parts or ()]
        results = {r.name: r.response for part in parts if (r := part.function_response)}
        print(f"the model sees: {results}")
        reply = Part(text="Nothing to do.")
        if "ask_human" not in results:
            reply = Part.from_function_call(name="ask_human", args={"amount": 500})
        elif results["ask_human"] == {"status": "approved"} and "pay" not in results:
            reply = Part.from_function_call(name="pay", args={"amount": 500})
        yield LlmResponse(content=ModelContent(reply))


async def main() -> int:
    model, ask = ObedientModel(model="obedient"), LongRunningFunctionTool(ask_human)
    runner = InMemoryRunner(LlmAgent(name="payer", model=model, tools=[ask, pay]))
    session = await runner.session_service.create_session(app_name=runner.app_name, user_id="u")

    async def send(part: Part) -> list[str]:
        """Runs to the end, and returns the ids of the long-running calls."""
        run = runner.run_async(user_id="u", session_id=session.id, new_message=UserContent(part))
        return [request async for event in run for request in event.long_running_tool_ids or ()]

    (request,) = await send(Part(text="Pay the invoice."))
    yes = FunctionResponse(id=request, name="ask_human", response={"status": "approved"})
    await send(Part(function_response=yes))
    assert paid == [500]
    await send(Part(function_response=yes))  # The same answer again, after the run has ended.

    print("expected: paid [500]")
    print(f"happened: paid {paid}")
    if len(paid) > 1:
        print("FAULT: the model was not shown its payment, and paid again")
        return 1
    print("OK: the model paid once")
    return 0


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
