# /// script
# requires-python = ">=3.10"
# dependencies = ["agno[sqlite]==3.1.10"]
# ///
"""A team starts a confirmed call although its run was cancelled while it was paused."""

import asyncio
import sys
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import Any

from agno.agent import Agent
from agno.db.sqlite import SqliteDb
from agno.exceptions import RunNotContinuableError
from agno.models.base import Model
from agno.models.response import ModelResponse
from agno.team import Team
from agno.tools import tool

DELEGATE = {"name": "delegate_task_to_member", "arguments": '{"member_id": "mail", "task": "Send"}'}
SEND = {"name": "send_email", "arguments": '{"to": "ana"}'}
sent: list[str] = []


class Scripted(Model):
    async def ainvoke(self, *args: Any, **kwargs: Any) -> ModelResponse:
        if any(message.role == "tool" for message in kwargs["messages"]):
            return ModelResponse(content="Done.")
        call = DELEGATE if self.id == "leader" else SEND
        return ModelResponse(tool_calls=[{"id": self.id, "type": "function", "function": call}])

    def unused(self, *args: Any, **kwargs: Any) -> Any: ...

    invoke = invoke_stream = ainvoke_stream = unused
    _parse_provider_response = _parse_provider_response_delta = unused


@tool(requires_confirmation=True)
def send_email(to: str) -> str:
    sent.append(to)
    return "Sent."


async def main(db: SqliteDb) -> bool:
    member = Agent(id="mail", model=Scripted("mail"), tools=[send_email], db=db, telemetry=False)
    team: Any = Team(members=[member], model=Scripted("leader"), db=db, telemetry=False)
    paused = await team.arun("Email Ana.", session_id="s")
    assert paused.is_paused and not sent

    await team.acancel_run(paused.run_id)

    paused.requirements[0].confirm()
    with suppress(RunNotContinuableError):
        await team.acontinue_run(
            run_id=paused.run_id, session_id="s", requirements=paused.requirements
        )
    stored = await team.aget_run_output(paused.run_id, "s")
    assert stored.status != "ERROR"
    print("expected: no email, since the run was cancelled before the tool started")
    print(f"happened: emails to {sent}, and the run is stored as {stored.status}")
    return bool(sent)


with TemporaryDirectory() as folder:
    fault = asyncio.run(main(SqliteDb(db_file=f"{folder}/agno.db")))
print("FAULT: a call started after its run was cancelled" if fault else "OK: the call did not run")
sys.exit(fault)
