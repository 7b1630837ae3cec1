"""OpenAI holds the conversation. For each thread, a file has only the id that leads to it."""

from pathlib import Path
from typing import Any

from agents import ModelResponse, RunHooks
from openai import AsyncOpenAI

from hitlbench_shim import Outcome, Recipe, Setup

from ..needs_approval import NeedsApproval
from ..remedies.fresh_call_ids import FreshCallIds
from ..stores import Conversations
from .base import varied


class _KeepLastResponse(RunHooks[Any]):
    def __init__(self, file: Path) -> None:
        self._file = file

    async def on_llm_end(self, context: Any, agent: Any, response: ModelResponse) -> None:
        self._file.write_text(response.response_id or "")


class _AtProvider(Conversations):
    def __init__(self, folder: Path, chained: bool) -> None:
        super().__init__(folder)
        self.folder, self.chained = folder, chained

    def file(self, thread: str) -> Path:
        return self.folder / f"{thread}.id"

    def options(self, thread: str) -> dict[str, Any]:
        file, options = self.file(thread), super().options(thread) | {"session": None}
        known = file.read_text() if file.exists() else None
        if not self.chained:
            return options | {"conversation_id": known}
        chain = {"previous_response_id": known, "auto_previous_response_id": True}
        return options | chain | {"hooks": _KeepLastResponse(file)}


class ProviderConversation(NeedsApproval):
    async def open(self) -> None:
        chained = self.setup.variation == "previous-response-id"
        self.conversations = self._held = _AtProvider(self.folder, chained)
        await super().open()
        for agent, _ in self.team.members:
            if isinstance(agent.model, FreshCallIds):  # That remedy is for a history that you keep.
                agent.model = agent.model.model

    async def send(self, thread: str, text: str) -> Outcome:
        if not (self._held.chained or self._held.file(thread).exists()):
            async with AsyncOpenAI(base_url=f"{self.setup.model_url}/v1", api_key="none") as client:
                self._held.file(thread).write_text((await client.conversations.create()).id)
        return await super().send(thread, text)


def build(setup: Setup) -> Recipe:
    return varied(ProviderConversation, setup)
