"""Serves the protocol for any agent whose tools use `needs_approval`, through the gate."""

import asyncio
import hashlib
import inspect
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from agents import Agent, ToolApprovalItem

from hitlbench_shim import (
    Decision,
    Finished,
    Outcome,
    Paused,
    Recipe,
    Refused,
    Request,
    Unsupported,
)

from .gates.needs_approval import State, load_state, record_answer, run_and_save
from .provider_tools import shown_arguments
from .stores import Conversations
from .team import parsed


class Approvals(Recipe):
    """`folder` holds each thread's paused run and, by default, the sessions."""

    def __init__(
        self,
        agent: Agent[Any],
        folder: Path,
        context: Any = None,
        *,
        stream: bool = False,
        conversations: Conversations | None = None,
    ) -> None:
        self.agent = agent
        self.folder = folder
        self.context = context
        self.stream = stream
        self.conversations = conversations or Conversations(folder)
        self._begun_here: set[str] = set()
        self._shown: dict[str, ToolApprovalItem] = {}
        self._runs: dict[asyncio.Task[Any], str] = {}

    async def open(self) -> None:
        await self.conversations.open()

    async def close(self) -> None:
        await self.conversations.close()

    async def send(self, thread: str, text: str) -> Outcome:
        self._begun_here.add(thread)
        return await self.run(thread, text)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        return await self.resume(thread, await self.load(thread), decisions)

    async def pending(self, thread: str) -> Outcome:
        if not self.state_file(thread).exists():
            return Finished()
        return self._paused((await self.load(thread)).get_interruptions())

    async def recover(self, thread: str) -> Outcome:
        return await self.decide(thread, [])

    async def cancel(self, thread: str) -> Outcome:
        await self.stop_runs(thread)
        self.state_file(thread).unlink(missing_ok=True)
        return Finished()

    async def stop_runs(self, thread: str) -> None:
        runs = [run for run, its_thread in self._runs.items() if its_thread == thread]
        for run in runs:
            run.cancel()
        await asyncio.gather(*runs, return_exceptions=True)

    def state_file(self, thread: str) -> Path:
        return self.folder / f"{quote(thread, safe='')}.json"

    async def load(self, thread: str) -> State:
        if not (file := self.state_file(thread)).exists():
            raise Refused("no run is paused on this thread")
        return await load_state(self.agent, file, self.context)

    async def resume(self, thread: str, state: State, decisions: Sequence[Decision]) -> Outcome:
        # The SDK takes any item that it once showed, so a stale answer is its to judge.
        items = self._shown | by_id(state.get_interruptions())
        for decision in decisions:
            if decision.request not in items:
                raise Refused("a decision needs the ToolApprovalItem that it is about")
            _apply(decision, items[decision.request], state)
        return await self.run(thread, state)

    def passes_context(self, thread: str) -> bool:
        """Whether a restored run gets the context from the runner too, and not only from `load`.

        The SDK offers both ways, and they have failed separately. A worker that takes over
        another's run passes it, as it would to a new run.
        """
        return thread not in self._begun_here

    async def run(self, thread: str, start: str | State) -> Outcome:
        context = self.context if isinstance(start, str) or self.passes_context(thread) else None
        options: dict[str, Any] = {"context": context, "stream": self.stream}
        options |= self.conversations.options(thread)
        file = self.state_file(thread)
        run = asyncio.create_task(run_and_save(self.agent, start, file, **options))
        self._runs[run] = thread
        await asyncio.wait([run])
        del self._runs[run]
        if run.cancelled():
            return Finished()
        result = run.result()
        if not result.interruptions:
            return Finished(str(result.final_output))
        return self._paused(result.interruptions)

    def _paused(self, interruptions: Sequence[ToolApprovalItem]) -> Outcome:
        items = by_id(interruptions)
        self._shown |= items
        requests = [
            Request(id_, item.name or "", parsed(shown_arguments(item)), item.agent.name)
            for id_, item in items.items()
        ]
        return Paused(requests) if requests else Finished()


def by_id(interruptions: Sequence[ToolApprovalItem]) -> dict[str, ToolApprovalItem]:
    """The model picks call ids, and may repeat them. Like the SDK, tell calls by content too."""
    items: dict[str, ToolApprovalItem] = {}
    for item in interruptions:
        content = json.dumps([item.agent.name, item.name, shown_arguments(item)]).encode()
        id_ = f"{item.call_id}:{hashlib.sha256(content).hexdigest()[:8]}"
        while id_ in items:
            id_ += "+"
        items[id_] = item
    return items


def _apply(decision: Decision, item: ToolApprovalItem, state: State) -> None:
    if decision.kind not in ("approve", "always", "reject"):
        raise Refused("a RunState can only approve or reject")
    approved, always = decision.kind != "reject", decision.kind == "always"
    takes_reason = "rejection_message" in inspect.signature(state.reject).parameters
    if not approved and decision.reason is not None and not takes_reason:
        raise Unsupported("this release's RunState.reject takes no rejection_message")
    record_answer(state, item, approved=approved, always=always, reason=decision.reason)
