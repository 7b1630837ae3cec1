# /// script
# requires-python = ">=3.10"
# dependencies = ["agno[sqlite]==3.1.10"]
# ///
"""Two calls of one `requires_user_input` tool in a turn both run with the second's arguments."""

import json
import sys
from tempfile import TemporaryDirectory
from typing import Any

from agno.agent import Agent
from agno.db.sqlite import SqliteDb
from agno.models.base import Model
from agno.models.response import ModelResponse
from agno.tools import tool

sent: list[tuple[str, str]] = []


def call(to: str) -> dict[str, Any]:
    function = {"name": "send_email", "arguments": json.dumps({"to": to})}
    return {"id": f"to-{to}", "type": "function", "function": function}


class Scripted(Model):
    def invoke(self, *args: Any, **kwargs: Any) -> ModelResponse:
        if any(message.role == "tool" for message in kwargs["messages"]):
            return ModelResponse(content="Done.")
        return ModelResponse(tool_calls=[call("ana"), call("ben")])

    def unused(self, *args: Any, **kwargs: Any) -> Any: ...

    ainvoke = invoke_stream = ainvoke_stream = unused
    _parse_provider_response = _parse_provider_response_delta = unused


@tool(requires_user_input=True, user_input_fields=["body"])
def send_email(to: str, body: str) -> str:
    sent.append((to, body))
    return "Sent."


with TemporaryDirectory() as folder:
    db = SqliteDb(db_file=f"{folder}/agno.db")
    agent: Any = Agent(model=Scripted("mail"), tools=[send_email], db=db, telemetry=False)
    agent.run("Email Ana and Ben.", session_id="s")
    paused = agent.get_last_run_output("s")
    assert paused.is_paused and len(paused.requirements) == 2 and not sent
    for each in paused.requirements:
        each.provide_user_input({"body": f"Dear {each.tool_execution.tool_args['to']}"})
    agent.continue_run(run_id=paused.run_id, session_id="s", requirements=paused.requirements)

expected = [("ana", "Dear ana"), ("ben", "Dear ben")]
print(f"expected: {expected}")
print(f"happened: {sent}")
fault = len(sent) == 2 and sent != expected
print("FAULT: a call ran with another call's arguments" if fault else "OK: not shown")
sys.exit(fault)
