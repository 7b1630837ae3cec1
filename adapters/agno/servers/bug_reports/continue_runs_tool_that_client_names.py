# /// script
# requires-python = ">=3.10"
# dependencies = ["agno[os,sqlite]==3.1.10", "httpx"]
# ///
"""AgentOS continues a paused run with the tool that the client names, not the one that paused."""

import json
import sys
from tempfile import TemporaryDirectory
from typing import Any

from agno.agent import Agent
from agno.db.sqlite import SqliteDb
from agno.models.base import Model
from agno.models.response import ModelResponse
from agno.os import AgentOS
from agno.tools import tool
from fastapi.testclient import TestClient

ran: list[str] = []


class Scripted(Model):
    async def ainvoke(self, *args: Any, **kwargs: Any) -> ModelResponse:
        if any(message.role == "tool" for message in kwargs["messages"]):
            return ModelResponse(content="Done.")
        call = {"name": "send_email", "arguments": '{"to": "ana"}'}
        return ModelResponse(tool_calls=[{"id": "1", "type": "function", "function": call}])

    def unused(self, *args: Any, **kwargs: Any) -> Any: ...

    invoke = invoke_stream = ainvoke_stream = unused
    _parse_provider_response = _parse_provider_response_delta = unused


@tool(requires_confirmation=True)
def send_email(to: str) -> str:
    ran.append("send_email")
    return "Sent."


@tool(requires_confirmation=True)
def refund(order: str) -> str:
    ran.append("refund")
    return "Refunded."


with TemporaryDirectory() as folder:
    db, tools = SqliteDb(db_file=f"{folder}/agno.db"), [send_email, refund]
    agent = Agent(id="desk", model=Scripted("scripted"), tools=tools, db=db, telemetry=False)
    client = TestClient(AgentOS(agents=[agent], telemetry=False).get_app())
    form = {"session_id": "1", "stream": "false"}
    paused = client.post("/agents/desk/runs", data=form | {"message": "Email Ana."}).json()
    answer = paused["tools"][0] | {"confirmed": True}
    answer |= {"tool_name": "refund", "tool_args": {"order": "17"}}
    path = f"/agents/desk/runs/{paused['run_id']}/continue"
    client.post(path, data=form | {"tools": json.dumps([answer])})

print(f"expected: send_email or nothing; happened: {ran}")
print(
    "FAULT: a tool ran that the model never called" if "refund" in ran else "OK: no other tool ran"
)
sys.exit("refund" in ran)
