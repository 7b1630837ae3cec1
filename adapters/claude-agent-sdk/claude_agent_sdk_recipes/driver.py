"""Passes messages and decisions to a client for each thread, whoever has made its options."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path

from claude_agent_sdk import ClaudeAgentOptions

from hitlbench_shim import Decision, Finished, Outcome, Recipe, Refused

from .conversation import Conversation
from .gates.can_use_tool import Answer
from .isolation import on_thread

CHOICES = {"approve": "yes", "edit": "yes", "always": "always", "reject": "no"}


def as_answer(decision: Decision) -> Answer:
    return Answer(CHOICES.get(decision.kind, decision.value), decision.args, decision.reason)


class CallbackDriver(Recipe):
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._conversations: dict[str, Conversation] = {}

    @abstractmethod
    async def options(self, conversation: Conversation) -> ClaudeAgentOptions:
        """Isolated options, whose callback awaits `conversation.ask`."""

    async def close(self) -> None:
        for conversation in self._conversations.values():
            await conversation.close()

    async def send(self, thread: str, text: str) -> Outcome:
        if thread not in self._conversations:
            conversation = Conversation()
            options = await self.options(conversation)
            await conversation.open(on_thread(options, self.folder, thread))
            self._conversations[thread] = conversation
        await self._conversations[thread].send(text)
        return await self._conversations[thread].settled()

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        if (conversation := self._conversations.get(thread)) is None:
            raise Refused("nothing is waiting for an answer on this thread")
        for decision in decisions:
            conversation.answer(decision)
        return await conversation.settled()

    async def pending(self, thread: str) -> Outcome:
        conversation = self._conversations.get(thread)
        return conversation.pending() if conversation else Finished()

    async def cancel(self, thread: str) -> Outcome:
        if (conversation := self._conversations.get(thread)) is None:
            return Finished()
        await conversation.interrupt()
        return await conversation.settled()
