"""Pauses and resumes an agent or a team, whoever has built it, through the confirmation gate."""

import hashlib
import pickle
from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any

from agno.run.agent import RunOutput
from agno.run.base import RunStatus
from agno.run.requirement import RunRequirement

from hitlbench_shim import Decision, Finished, Outcome, Paused, Recipe, Refused, Request

from .gates.confirmation import Run, cancel, resolve, resume, resume_by_id, stored_runs


class ConfirmationDriver(Recipe):
    def __init__(
        self, root: Any, folder: Path, variation: str | None, *, stream: bool, **options: Any
    ) -> None:
        """`variation` is one of the manifest's. `options` go to each run and continuation."""
        self.root = root
        self.folder = folder
        self.stream = stream
        self.options = options
        self.reloads = variation == "reloaded"
        self.resume = resume_by_id if variation else resume
        self.last_shown: dict[str, str] = {}

    async def send(self, thread: str, text: str) -> Outcome:
        return await self.run(self.root.arun, thread, input=text)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        answered: dict[str | None, Run] = {}
        for decision in decisions:
            if decision.kind not in ("approve", "reject"):
                raise Refused("a requirement can only be confirmed or rejected")
            if decision.alter and not self.copy_of(str(decision.request)).exists():
                await self.make_up(str(decision.request), thread)
            run = await self.run_with(decision.request, thread)
            if self.resume is resume and run.session_id != thread:
                raise Refused("a run that is passed whole names its own session")
            run = answered.setdefault(run.run_id, run)
            requirement = next(r for r in run.requirements or [] if r.id == decision.request)
            if decision.alter and (call := requirement.tool_execution):
                call.tool_name, call.tool_args = decision.alter.tool, decision.alter.args
            resolve(requirement, decision.kind == "approve", decision.reason)
        outcome: Outcome = Finished()
        for run in answered.values():
            outcome = await self.run(partial(self.resume, self.root, run), thread)
        return outcome

    async def pending(self, thread: str, text: str = "") -> Outcome:
        paused = [run for run in await stored_runs(self.root, thread) if run.is_paused]
        requests = [describe(each, run) for run in paused for each in run.active_requirements]
        return Paused(requests) if requests else Finished(text)

    async def recover(self, thread: str) -> Outcome:
        runs = await stored_runs(self.root, thread)
        if not runs or runs[-1].status not in (RunStatus.running, RunStatus.error):
            return await self.pending(thread)
        return await self.run(self.root.acontinue_run, thread, run_id=runs[-1].run_id)

    async def cancel(self, thread: str) -> Outcome:
        await cancel(self.root, thread)
        return await self.pending(thread)

    async def run_with(self, request: str | None, thread: str) -> Run:
        """The run as the caller was last given it with this request open, or else as stored."""
        if request and not self.reloads and self.copy_of(request).exists():
            kept: Run = pickle.loads(self.copy_of(request).read_bytes())
            return kept
        for run in reversed(await stored_runs(self.root, thread)):
            if any(each.id == request for each in run.requirements or []):
                return deepcopy(run)
        raise Refused("a decision needs the requirement that it is about")

    async def make_up(self, request: str, thread: str) -> None:
        """Gives the caller a copy of its last paused run, whose call is one that was never made."""
        run = await self.run_with(self.last_shown.get(thread), thread)
        requirement = run.active_requirements[0]
        call = requirement.tool_execution
        assert call is not None
        # The member's run, which the copy holds too, lists the call again.
        listed = (requirement._member_run_response or run).tools or []
        for each in [call, *(each for each in listed if each.tool_call_id == call.tool_call_id)]:
            each.tool_call_id = request
        requirement.id = request
        self.copy_of(request).write_bytes(pickle.dumps(run))

    def copy_of(self, id_: str) -> Path:
        """Where the caller keeps a request's run. Like a browser, it outlives a worker."""
        return self.folder / f"{hashlib.sha256(id_.encode()).hexdigest()}.pickle"

    async def run(self, method: Any, thread: str, **arguments: Any) -> Outcome:
        arguments |= self.options
        if self.stream:
            events = method(session_id=thread, stream=True, yield_run_output=True, **arguments)
            run = [event async for event in events][-1]
        else:
            run = await method(session_id=thread, **arguments)
        # A stream that fails ends with an error event in place of the run.
        if not isinstance(run, Run) or run.status == RunStatus.error:
            raise RuntimeError(run.content)
        for each in run.active_requirements:
            # Not `to_dict`, which parts a requirement from the call that it answers.
            self.copy_of(each.id).write_bytes(pickle.dumps(run))
            self.last_shown[thread] = each.id
        return await self.pending(thread, str(run.content or ""))


def describe(requirement: RunRequirement, run: Run) -> Request:
    call = requirement.tool_execution
    assert call is not None and call.tool_name is not None
    # A team pauses again for what is unanswered; a lone agent takes it as rejected.
    batch = run.run_id if isinstance(run, RunOutput) else None
    agent = requirement.member_agent_name
    return Request(requirement.id, call.tool_name, call.tool_args or {}, agent, batch)
