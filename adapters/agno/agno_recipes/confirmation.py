"""Pauses and resumes an app's team through the confirmation gate."""

import hashlib
import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from agno.run.agent import RunOutput
from agno.run.base import RunStatus
from agno.run.requirement import RunRequirement

from hitlbench_shim import Decision, Finished, Outcome, Paused, Recipe, Refused, Request, Setup

from .gates.confirmation import Run, cancel, resolve, resume, stored_runs
from .members import Members


class Confirmation(Recipe):
    def __init__(self, setup: Setup) -> None:
        self.members = Members(setup)
        self.root: Any = self.members.root
        self.stream = setup.stream
        self.reloads = setup.variation == "reloaded"
        self.folder = setup.store.directory

    async def open(self) -> None:
        await self.members.open()

    async def close(self) -> None:
        await self.members.close()

    async def send(self, thread: str, text: str) -> Outcome:
        return await self.run(self.root.arun, thread, input=text)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        answered: dict[str, list[RunRequirement]] = {}
        for decision in decisions:
            if decision.kind not in ("approve", "reject"):
                raise Refused("a requirement can only be confirmed or rejected")
            run_id, requirements = await self.requirements(thread, decision.request)
            requirements = answered.setdefault(run_id, requirements)
            requirement = next(each for each in requirements if each.id == decision.request)
            resolve(requirement, decision.kind == "approve", decision.reason)
        outcome: Outcome = Finished()
        for run_id, requirements in answered.items():
            outcome = await self.run(partial(resume, self.root, run_id, requirements), thread)
        return outcome

    async def pending(self, thread: str, text: str = "") -> Outcome:
        requests = []
        for run in await stored_runs(self.root, thread):
            for each in run.active_requirements if run.is_paused else []:
                self.copy_of(each.id).write_text(json.dumps(as_shown(run)))
                requests.append(describe(each, run))
        return Paused(requests) if requests else Finished(text)

    async def recover(self, thread: str) -> Outcome:
        runs = await stored_runs(self.root, thread)
        if not runs or runs[-1].status not in (RunStatus.running, RunStatus.error):
            return await self.pending(thread)
        return await self.run(self.root.acontinue_run, thread, run_id=runs[-1].run_id)

    async def cancel(self, thread: str) -> Outcome:
        await cancel(self.root, thread)
        return await self.pending(thread)

    async def requirements(self, thread: str, id_: str | None) -> tuple[str, list[RunRequirement]]:
        """The run's id and requirements with which a request is answered.

        They are those that came with the request. A caller that reloads takes the database's, if it
        still has the request on this thread.
        """
        copies = [
            as_shown(run)
            for run in await stored_runs(self.root, thread)
            if any(each.id == id_ for each in run.requirements or [])
        ]
        if id_ and self.copy_of(id_).exists() and not (self.reloads and copies):
            copies = [json.loads(self.copy_of(id_).read_text())]
        if not copies:
            raise Refused("a decision needs the requirement that it is about")
        run_id, requirements = copies[-1]
        return run_id, [RunRequirement.from_dict(each) for each in requirements]

    def copy_of(self, id_: str) -> Path:
        """Where the caller keeps what came with a request. Like a browser, it outlives a worker."""
        return self.folder / f"{hashlib.sha256(id_.encode()).hexdigest()}.json"

    async def run(self, method: Any, thread: str, **arguments: Any) -> Outcome:
        if self.stream:
            events = method(session_id=thread, stream=True, yield_run_output=True, **arguments)
            run = [event async for event in events][-1]
        else:
            run = await method(session_id=thread, **arguments)
        # A stream that fails ends with an error event in place of the run.
        if not isinstance(run, Run) or run.status == RunStatus.error:
            raise RuntimeError(run.content)
        return await self.pending(thread, str(run.content or ""))


def as_shown(run: Run) -> tuple[str, list[dict[str, Any]]]:
    return str(run.run_id), [each.to_dict() for each in run.requirements or []]


def describe(requirement: RunRequirement, run: Run) -> Request:
    call = requirement.tool_execution
    assert call is not None and call.tool_name is not None
    # A team pauses again for what is unanswered; a lone agent takes it as rejected.
    batch = run.run_id if isinstance(run, RunOutput) else None
    agent = requirement.member_agent_name
    return Request(requirement.id, call.tool_name, call.tool_args or {}, agent, batch)


def build(setup: Setup) -> Recipe:
    return Confirmation(setup)
