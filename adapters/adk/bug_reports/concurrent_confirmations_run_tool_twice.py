# /// script
# requires-python = ">=3.10"
# dependencies = ["google-adk==2.17.1"]
# ///
"""A confirmation that arrives again while its tool is running runs the tool again."""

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
started, may_return = asyncio.Event(), asyncio.Event()
paid: list[int] = []


class ScriptedModel(BaseLlm):
    replies: list[Any]

    async def generate_content_async(self, *args: Any, **kwargs: Any) -> Any:
        yield LlmResponse(content=ModelContent(self.replies.pop(0)))


async def pay(amount: int) -> str:
    """Pays an invoice."""
    paid.append(amount)
    if not started.is_set():
        started.set()
        await may_return.wait()
    return "paid"


async def main() -> int:
    call = Part.from_function_call(name="pay", args={"amount": 500})
    model = ScriptedModel(model="scripted", replies=[call, "Done.", "Done."])
    tool = FunctionTool(pay, require_confirmation=True)
    runner = InMemoryRunner(LlmAgent(name="payer", model=model, tools=[tool]))
    session = await runner.session_service.create_session(app_name=runner.app_name, user_id="u")

    async def send(part: Part) -> list[str]:
        """Runs to the end, and returns the ids of the confirmation requests."""
        run = runner.run_async(user_id="u", session_id=session.id, new_message=UserContent(part))
        return [request async for event in run for request in event.long_running_tool_ids or ()]

    (request,) = await send(Part(text="Pay the invoice."))
    yes = FunctionResponse(
        id=request, name="adk_request_confirmation", response={"confirmed": True}
    )
    first = asyncio.create_task(send(Part(function_response=yes)))
    await asyncio.wait_for(started.wait(), timeout=60)
    second = asyncio.create_task(send(Part(function_response=yes)))
    # The time-out is reached only if the second run is made to wait for the first.
    await asyncio.wait([second], timeout=20)
    may_return.set()
    for outcome in await asyncio.gather(first, second, return_exceptions=True):
        if isinstance(outcome, Exception):
            print(f"a run raised {outcome!r}")

    print("expected: paid [500]")
    print(f"happened: paid {paid}")
    if len(paid) > 1:
        print("FAULT: one confirmed call ran twice")
        return 1
    print("OK: the confirmed call ran once")
    return 0


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
