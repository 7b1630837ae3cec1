"""Deferred tools before 2.55, which brought `Conversation`: the application keeps the messages.

It is used as `requires_approval.py` is.
"""

import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic_ai import (
    Agent,
    ApprovalRequired,
    DeferredToolRequests,
    DeferredToolResults,
    RunContext,
    Tool,
    ToolApproved,
    ToolDenied,
)
from pydantic_ai.messages import ModelMessagesTypeAdapter

Output = str | DeferredToolRequests


def gated_tool(function: Callable[..., Any]) -> Tool[None]:
    return Tool(function, requires_approval=True)


def require_approval(ctx: RunContext[None]) -> None:
    """Call this inside a tool that needs approval only sometimes."""
    if not ctx.tool_call_approved:
        raise ApprovalRequired


class Saved(BaseModel):
    messages_json: bytes = b"[]"
    deferred_tool_requests: DeferredToolRequests | None = None


class SavedMessages:
    """A conversation kept in `file`. `options` go to each `agent.run`."""

    def __init__(self, agent: Agent[None, str], file: Path, **options: Any) -> None:
        self.agent = agent
        self.file = file
        self.options: dict[str, Any] = {"output_type": [str, DeferredToolRequests], **options}

    async def send(self, prompt: str) -> Output:
        return await self.run(prompt)

    async def resume(self, approvals: dict[str, bool | ToolApproved | ToolDenied]) -> Output:
        return await self.run(results=DeferredToolResults(approvals=approvals))

    async def run(
        self, prompt: str | None = None, results: DeferredToolResults | None = None
    ) -> Output:
        result = await self.agent.run(
            prompt,
            message_history=ModelMessagesTypeAdapter.validate_json(self.load().messages_json),
            deferred_tool_results=results,
            **self.options,
        )
        output: Output = result.output
        requests = output if isinstance(output, DeferredToolRequests) else None
        self.save(Saved(messages_json=result.all_messages_json(), deferred_tool_requests=requests))
        return output

    def load(self) -> Saved:
        return Saved.model_validate_json(self.file.read_bytes()) if self.file.exists() else Saved()

    def save(self, saved: Saved) -> None:
        draft = self.file.with_name(f"{uuid.uuid4()}.draft")
        draft.write_bytes(saved.model_dump_json().encode())
        draft.replace(self.file)
