"""Pauses and resumes an agent, whoever has built it, through `gates/approval_mode.py`."""

import asyncio
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from agent_framework import Agent, Content

from hitlbench_shim import Alteration, Decision, Finished, Outcome, Paused, Recipe, Refused, Request

from . import standing_approvals
from .gates.approval_mode import SavedSessions, open_requests
from .stores import session_store


class SessionDriver(Recipe):
    def __init__(self, agent: Agent[Any], folder: Path, *, stream: bool, **options: Any) -> None:
        """`options` go to each run."""
        self.sessions = SavedSessions(agent, session_store(folder / "sessions"), stream=stream)
        self.options = options
        self.has_standing_approvals = standing_approvals.is_in(agent)
        self.shown: dict[str | None, Content] = {}
        self.runs: dict[asyncio.Task[Any], str] = {}

    async def send(self, thread: str, text: str) -> Outcome:
        return await self.run(thread, text)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        session = await self.sessions.load(thread)
        known = self.shown | {request.id: request for request in open_requests(session)}
        answers = [answer(decision, known.get(decision.request)) for decision in decisions]
        return await self.run(thread, *answers, always=any(d.kind == "always" for d in decisions))

    async def pending(self, thread: str) -> Outcome:
        return self.outcome("", open_requests(await self.sessions.load(thread)))

    async def cancel(self, thread: str) -> Outcome:
        runs = [run for run, its_thread in self.runs.items() if its_thread == thread]
        for run in runs:
            run.cancel()
        await asyncio.gather(*runs, return_exceptions=True)
        # No call withdraws a request, so the session that holds it is dropped.
        await self.sessions.store.delete(thread)
        return Finished()

    async def run(self, thread: str, *contents: str | Content, always: bool = False) -> Outcome:
        # Standing approvals need the middleware. It changes how requests are shown, so a session
        # gets it only from its first "always" on, unless the agent has it for a condition.
        wanted = always or standing_approvals.was_used(await self.sessions.load(thread))
        missing = wanted and not self.has_standing_approvals
        added = [standing_approvals.middleware()] if missing else None
        run = asyncio.create_task(
            self.sessions.run(thread, *contents, middleware=added, **self.options)
        )
        self.runs[run] = thread
        await asyncio.wait([run])
        del self.runs[run]
        return Finished() if run.cancelled() else self.outcome(*run.result())

    def outcome(self, text: str, requests: Sequence[Content]) -> Outcome:
        self.shown |= {request.id: request for request in requests}
        return Paused([describe(request) for request in requests]) if requests else Finished(text)


def answer(decision: Decision, request: Content | None) -> Content:
    """The session judges whether an answer is stale, so any request ever shown will do."""
    if decision.alter:
        request = altered(request, str(decision.request), decision.alter)
    if request is None:
        raise Refused("an answer is made from the request that it is about")
    match decision.kind:
        case "approve" | "reject":
            return request.to_function_approval_response(decision.kind == "approve")
        case "always":
            return standing_approvals.always(request)
        case "other":
            return request.to_function_approval_response(decision.value)
    raise Refused("an answer is yes or no")


def altered(request: Content | None, id_: str, change: Alteration) -> Content:
    """An answer carries the call of the request that it is made from."""
    if request is None:
        call = Content.from_function_call(call_id=id_, name=change.tool, id=id_)
        request = Content.from_function_approval_request(id_, call)
    fields = request.to_dict()
    fields["function_call"] |= {"name": change.tool, "arguments": json.dumps(change.args)}
    return Content.from_dict(fields)


def describe(request: Content) -> Request:
    call = request.function_call
    assert call is not None and call.name is not None and request.id is not None
    try:
        args = json.loads(call.arguments) if isinstance(call.arguments, str) else call.arguments
    except ValueError:
        return Request(request.id, call.name, str(call.arguments))
    return Request(request.id, call.name, dict(args or {}))
