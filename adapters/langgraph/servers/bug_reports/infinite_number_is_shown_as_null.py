# /// script
# requires-python = ">=3.11"
# dependencies = ["ag-ui-langgraph==0.0.47", "langgraph==1.3.6", "langchain==1.7.1"]
# ///
"""Over AG-UI the approver is shown null for a sum that is infinite, and the tool gets the sum."""

import asyncio
import json
import os
import sys
from typing import Any

from ag_ui.core import RunAgentInput
from ag_ui.encoder import EventEncoder
from ag_ui_langgraph import LangGraphAgent  # type: ignore[import-untyped]
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver

os.environ["LANGSMITH_TRACING_V2"] = "false"
CALL = {"id": "1", "type": "function", "function": {"name": "pay", "arguments": '{"sum": 1e999}'}}
paid: list[float] = []


class Model(GenericFakeChatModel):
    def bind_tools(self, *args: Any, **kwargs: Any) -> Any:
        return self


def pay(sum: float) -> str:
    """Pays Ana."""
    paid.append(sum)
    return "paid"


async def main() -> int:
    replies = [AIMessage("", additional_kwargs={"tool_calls": [CALL]}), AIMessage("Done.")]
    model = Model(messages=iter(replies), disable_streaming=True)
    gate: Any = HumanInTheLoopMiddleware({"pay": True})
    graph = create_agent(model, [pay], middleware=[gate], checkpointer=InMemorySaver())
    agent = LangGraphAgent(name="agent", graph=graph, emit_interrupt_outcome=True)

    async def post(**fields: Any) -> Any:
        messages = [{"id": "1", "role": "user", "content": "Pay Ana."}]
        body = {"threadId": "1", "runId": "1", "messages": messages, "tools": [], "context": []}
        events = [e async for e in agent.clone().run(RunAgentInput.model_validate(body | fields))]
        return json.loads(EventEncoder().encode(events[-1]).removeprefix("data:"))

    (request,) = (await post())["outcome"]["interrupts"]
    shown = request["metadata"]["langgraph"]["raw"]["action_requests"][0]["args"]["sum"]
    yes = {"decisions": [{"type": "approve"}]}
    await post(resume=[{"interruptId": request["id"], "status": "resolved", "payload": yes}])

    print(f"shown: {shown}\npaid: {paid}")
    if paid and paid != [shown]:
        print("FAULT: the tool ran with another sum than the approver was sent")
        return 1
    print("OK: nothing ran that was not shown")
    return 0


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
