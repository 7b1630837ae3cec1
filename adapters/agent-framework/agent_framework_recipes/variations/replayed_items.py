"""A history provider that keeps items, as the Responses API does, and not messages.

So a call and the request about it come back as two messages, as they do behind the hosting layer.
"""

from collections.abc import Sequence
from typing import Any

from agent_framework import InMemoryHistoryProvider, Message

from hitlbench_shim import Recipe, Setup

from .base import driven


class Items(InMemoryHistoryProvider):
    async def save_messages(
        self, session_id: str | None, messages: Sequence[Message], **options: Any
    ) -> None:
        await super().save_messages(session_id, [m for e in messages for m in _apart(e)], **options)


def _apart(message: Message) -> list[Message]:
    requests = [each for each in message.contents if each.type == "function_approval_request"]
    rest = [each for each in message.contents if each.type != "function_approval_request"]
    return [Message(message.role, contents) for contents in (rest, requests) if contents]


def build(setup: Setup) -> Recipe:
    return driven(setup, context_providers=[Items()])
