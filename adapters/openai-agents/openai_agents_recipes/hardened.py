"""Runs `needs-approval` through `gates/hardened.py`."""

from collections.abc import Sequence
from functools import partial
from inspect import signature
from typing import Any

from agents import FunctionTool, RunState, ToolApprovalItem

from hitlbench_shim import (
    Decision,
    Finished,
    Outcome,
    Paused,
    Recipe,
    Refused,
    Request,
    Setup,
    Tool,
    Unsupported,
)

from .gates.hardened import replace_run, resume, safe_agent, safe_tool
from .needs_approval import NeedsApproval
from .provider_tools import shown_arguments
from .remedies.save_progress import NotOpen, open_requests
from .remedies.thread_lock import BeingAnswered
from .team import parsed


class Hardened(NeedsApproval):
    async def open(self) -> None:
        await super().open()
        for agent, _ in self.team.members:
            for server in safe_agent(agent).mcp_servers:
                if hasattr(server, "tool_input_guardrails"):  # Early releases have none.
                    safe_tool(server)

    def tool(self, tool: Tool) -> FunctionTool:
        made: FunctionTool = safe_tool(super().tool(tool), tool.idempotent)
        return made

    async def send(self, thread: str, text: str) -> Outcome:
        send = partial(super().send, thread, text)
        outcome: Outcome = await replace_run(self.state_file(thread), send)
        return outcome

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        # Of two answers to one request, the first counts.
        answers = {str(each.request): _answer(each) for each in reversed(decisions)}
        load, run = partial(self.load, thread), partial(self.run, thread)
        try:
            outcome: Outcome = await resume(self.state_file(thread), answers, load, run)
        except (BeingAnswered, NotOpen) as refusal:
            raise Refused(str(refusal)) from None
        return outcome

    async def pending(self, thread: str) -> Outcome:
        if not (file := self.state_file(thread)).exists():
            return Finished()
        return self._paused(open_requests(await self.load(thread), file))

    async def cancel(self, thread: str) -> Outcome:
        await self.stop_runs(thread)
        await replace_run(self.state_file(thread), partial(super().cancel, thread))
        return Finished()

    def _paused(self, interruptions: Sequence[ToolApprovalItem]) -> Outcome:
        """Call ids are unique here, so they name the requests."""
        requests = [
            Request(str(i.call_id), i.name or "", parsed(shown_arguments(i)), i.agent.name)
            for i in interruptions
        ]
        return Paused(requests) if requests else Finished()


def _answer(decision: Decision) -> dict[str, Any]:
    if decision.kind not in ("approve", "always", "reject"):
        raise Refused("a RunState can only approve or reject")
    kind, takes_reason = decision.kind, "rejection_message" in signature(RunState.reject).parameters
    if kind == "reject" and decision.reason is not None and not takes_reason:
        raise Unsupported("this release's RunState.reject takes no rejection_message")
    return {"approved": kind != "reject", "always": kind == "always", "reason": decision.reason}


def build(setup: Setup) -> Recipe:
    return Hardened(setup)
