"""Requests are read as a Vercel AI chat gets them after a reload: from the stored messages."""

from typing import Any

from pydantic_ai.messages import ModelMessagesTypeAdapter
from pydantic_ai.ui.vercel_ai import VercelAIAdapter

from hitlbench_shim import Finished, Outcome, Paused, Recipe, Request, Setup

from ..requires_approval import RequiresApproval


class ReloadedChat(RequiresApproval):
    async def pending(self, thread: str) -> Outcome:
        # Before 1.85.1 it takes no version of the protocol.
        takes_version = "sdk_version" in (VercelAIAdapter.dump_messages.__kwdefaults__ or {})
        version: dict[str, Any] = {"sdk_version": 6} if takes_version else {}
        saved: Any = self.saved(thread).load()
        if hasattr(saved, "messages_json"):
            messages = ModelMessagesTypeAdapter.validate_json(saved.messages_json)
        else:
            messages = saved.messages
        shown = VercelAIAdapter.dump_messages(messages, **version)
        parts: list[Any] = [part for message in shown[-1:] for part in message.parts]
        requests = [
            Request(part.tool_call_id, part.type.removeprefix("tool-"), part.input, batch=thread)
            for part in parts
            if getattr(part, "state", None) == "approval-requested"
        ]
        return Paused(requests) if requests else Finished()


def build(setup: Setup) -> Recipe:
    return ReloadedChat(setup)
