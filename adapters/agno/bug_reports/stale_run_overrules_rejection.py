# /// script
# requires-python = ">=3.10"
# dependencies = ["agno[sqlite]==3.1.10"]
# ///
"""A team runs a rejected call when it is continued with an earlier copy of the paused run."""

import asyncio
import sys
from contextlib import suppress
from copy import deepcopy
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
    earlier_copy = deepcopy(paused)  # As a second browser tab or worker would hold it.

    paused.requirements[0].reject()
    await team.acontinue_run(paused)
    stored = await team.aget_run_output(paused.run_id, "s")
    assert stored.status == "COMPLETED" and not sent

    earlier_copy.requirements[0].confirm()
    with suppress(RunNotContinuableError):
        await team.acontinue_run(earlier_copy)
    print("expected: no email, since the call was rejected and its run has completed")
    print(f"happened: emails to {sent}")
    return bool(sent)


with TemporaryDirectory() as folder:
    fault = asyncio.run(main(SqliteDb(db_file=f"{folder}/agno.db")))
print("FAULT: a rejected call ran" if fault else "OK: the rejection stood")
sys.exit(fault)
