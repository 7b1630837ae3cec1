# /// script
# requires-python = ">=3.10"
# dependencies = ["agno[sqlite]==3.1.10"]
# ///
"""Continuing by id lets a second answer replace a stored rejection, in an agent and in a team."""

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
SEND = [{"name": "send_email", "arguments": f'{{"to": "{to}"}}'} for to in ("ana", "ben")]
sent: list[str] = []


class Scripted(Model):
    async def ainvoke(self, *args: Any, **kwargs: Any) -> ModelResponse:
        if any(message.role == "tool" for message in kwargs["messages"]):
            return ModelResponse(content="Done.")
        wanted = [DELEGATE] if self.id == "leader" else SEND
        calls = [
            {"id": f"{self.id}-{number}", "type": "function", "function": call}
            for number, call in enumerate(wanted)
        ]
        return ModelResponse(tool_calls=calls)

    def unused(self, *args: Any, **kwargs: Any) -> Any: ...

    invoke = invoke_stream = ainvoke_stream = unused
    _parse_provider_response = _parse_provider_response_delta = unused


@tool(requires_confirmation=True)
def send_email(to: str) -> str:
    sent.append(to)
    return "Sent."


async def rejected_call_runs(kind: str, db: SqliteDb) -> bool:
    sent.clear()
    root: Any = Agent(id="mail", model=Scripted("mail"), tools=[send_email], db=db, telemetry=False)
    if kind == "team":
        root = Team(members=[root], model=Scripted("leader"), db=db, telemetry=False)
    paused = await root.arun("Email Ana and Ben.", session_id=kind)
    first, second = deepcopy(paused.requirements), deepcopy(paused.requirements)

    first[0].reject()  # The email to Ana. The team pauses again for Ben's; the agent completes.
    run = await root.acontinue_run(run_id=paused.run_id, session_id=kind, requirements=first)
    assert run.status in ("PAUSED", "COMPLETED") and not sent

    for requirement in second:
        requirement.confirm()
    with suppress(RunNotContinuableError):
        await root.acontinue_run(run_id=paused.run_id, session_id=kind, requirements=second)
    print(f"{kind}: expected no email to ana, which was rejected; happened: emails to {sent}")
    return "ana" in sent


with TemporaryDirectory() as folder:
    db = SqliteDb(db_file=f"{folder}/agno.db")
    faults = [kind for kind in ("agent", "team") if asyncio.run(rejected_call_runs(kind, db))]
print(f"FAULT: a rejected call ran in {faults}" if faults else "OK: the rejection stood")
sys.exit(bool(faults))
