"""Pauses and resumes an agent, whoever has built it, through `gates/requires_approval.py`."""

from collections.abc import AsyncIterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from pydantic_ai import Agent, DeferredToolRequests, RunContext, ToolApproved, ToolDenied
from pydantic_ai.messages import AgentStreamEvent

from hitlbench_shim import (
    Decision,
    Finished,
    Outcome,
    Paused,
    Recipe,
    Refused,
    Request,
    Unsupported,
    release_has,
)

from .gates.message_history import Output, SavedMessages

if (HAS_CONVERSATION := release_has("pydantic_ai.conversation")) or TYPE_CHECKING:
    from pydantic_ai import CancellationToken

    from .gates.requires_approval import SavedConversation


class DeferredDriver(Recipe):
    def __init__(
        self, agent: Agent[Any, Any], folder: Path, *, stream: bool, **options: Any
    ) -> None:
        """`options` go to each run."""
        self.agent = agent
        self.folder = folder
        self.stream = stream
        self.options = options
        self.tokens: dict[str, CancellationToken] = {}

    async def send(self, thread: str, text: str) -> Outcome:
        return outcome(await self.saved(thread).send(text), thread)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        approvals = {}
        for decision in decisions:
            if decision.request is None:
                raise Refused("a result is keyed by the id of its call")
            approvals[decision.request] = approval(decision)
        return outcome(await self.saved(thread).resume(approvals), thread)

    async def pending(self, thread: str) -> Outcome:
        return outcome(self.saved(thread).load().deferred_tool_requests or "", thread)

    async def recover(self, thread: str) -> Outcome:
        if not (saved := self.saved(thread)).load().deferred_tool_requests:
            raise Refused("the saved conversation has no unfinished run")
        return outcome(await saved.run(), thread)

    async def cancel(self, thread: str) -> Outcome:
        if token := self.tokens.pop(thread, None):
            token.cancel()
        if isinstance(saved := self.saved(thread), SavedMessages):
            raise Unsupported("a paused conversation can be closed out from 2.55 on")
        saved.close_out(saved.load().messages)
        return Finished()

    def saved(self, thread: str) -> "SavedConversation | SavedMessages":
        file = self.folder / f"{quote(thread, safe='')}.json"
        options = {"event_stream_handler": read_events if self.stream else None} | self.options
        if not HAS_CONVERSATION:
            return SavedMessages(self.agent, file, **options)
        token = self.tokens.setdefault(thread, CancellationToken())
        return SavedConversation(self.agent, file, thread, cancellation_token=token, **options)


def approval(decision: Decision) -> Any:
    match decision.kind:
        case "approve":
            return True
        case "edit":
            return ToolApproved(override_args=decision.args)
        case "reject":
            return ToolDenied(decision.reason) if decision.reason else False
        case "other":
            return decision.value
    raise Refused(f'Pydantic AI has no result for "{decision.kind}"')


def outcome(output: Output, thread: str) -> Outcome:
    if not isinstance(output, DeferredToolRequests):
        return Finished(str(output))
    # Before 2.71 a request has its arguments only as the model sent them.
    shown = getattr(output, "validated_args", None) or {
        call.tool_call_id: call.args_as_dict() for call in output.approvals
    }
    return Paused(
        [
            Request(call.tool_call_id, call.tool_name, shown[call.tool_call_id], batch=thread)
            for call in output.approvals
        ]
    )


async def read_events(_: RunContext[None], events: AsyncIterable[AgentStreamEvent]) -> None:
    async for _event in events:
        pass
