# /// script
# requires-python = ">=3.10"
# dependencies = ["agno[sqlite]==3.1.10"]
# ///
"""A team runs a confirmed call twice when a second continue arrives while the tool is running."""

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
started, may_finish = asyncio.Event(), asyncio.Event()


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
async def send_email(to: str) -> str:
    sent.append(to)
    if not started.is_set():
        started.set()
        await may_finish.wait()
    return "Sent."


async def main(db: SqliteDb) -> bool:
    member = Agent(id="mail", model=Scripted("mail"), tools=[send_email], db=db, telemetry=False)
    team: Any = Team(members=[member], model=Scripted("leader"), db=db, telemetry=False)
    paused = await team.arun("Email Ana.", session_id="s")
    assert paused.is_paused and not sent
    paused.requirements[0].confirm()

    async def approve() -> None:
        with suppress(RunNotContinuableError):
            answers = deepcopy(paused.requirements)
            await team.acontinue_run(run_id=paused.run_id, session_id="s", requirements=answers)

    first = asyncio.create_task(approve())
    await asyncio.wait_for(started.wait(), 30)
    second = asyncio.create_task(approve())
    await asyncio.wait([second], timeout=10)  # Reached only if a fix makes the second one wait.
    may_finish.set()
    await asyncio.gather(first, second)
    print(f"expected: one email, for one confirmed call\nhappened: emails to {sent}")
    return len(sent) > 1


with TemporaryDirectory() as folder:
    fault = asyncio.run(main(SqliteDb(db_file=f"{folder}/agno.db")))
print("FAULT: one confirmed call ran twice" if fault else "OK: the call ran once")
sys.exit(fault)
