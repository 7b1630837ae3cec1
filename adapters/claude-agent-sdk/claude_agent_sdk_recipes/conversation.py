"""One client and its CLI, and the requests that wait in its callback.

The shim cannot see into the CLI's process, so it is the CLI's messages that tell when a run can go
no further without the human.
"""

import asyncio
import uuid
from collections.abc import AsyncIterator
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

from claude_agent_sdk import (
    AssistantMessage,
    ClaudeAgentOptions,
    ClaudeSDKClient,
    Message,
    PermissionResult,
    ResultMessage,
    TaskNotificationMessage,
    TaskStartedMessage,
    ToolPermissionContext,
    ToolUseBlock,
)

from hitlbench_shim import Args, Decision, Finished, Outcome, Paused, Refused, Request

from .processes import RunFailed, interrupted, overlook_child_watchers

_asker: ContextVar[str | None] = ContextVar("asker", default=None)
"""The id of the sub-agent whose call the callback is looking at."""


@dataclass(frozen=True)
class _Waiting:
    request: Request
    asker: str | None
    answer: asyncio.Future[Decision]


class Conversation:
    def __init__(self) -> None:
        self._waiting: dict[str, _Waiting] = {}
        self._unanswered: list[str] = []
        """The ids of the user's messages whose turn has not ended."""
        self._callers: dict[str, str | None] = {}
        """By a call's id, the id of the call that started the sub-agent which made it."""
        self._sub_agents: dict[str, str | None] = {}
        """By the id of each running sub-agent, the id of the call that started it."""
        self._results: list[ResultMessage] = []
        self._changed = asyncio.Event()

    async def open(self, options: ClaudeAgentOptions) -> None:
        callback = options.can_use_tool

        async def noting_asker(
            tool: str, args: Args, context: ToolPermissionContext
        ) -> PermissionResult:
            assert callback
            _asker.set(context.agent_id)
            return await callback(tool, args, context)

        self._client = ClaudeSDKClient(replace(options, can_use_tool=callback and noting_asker))
        await self._client.connect()
        overlook_child_watchers()
        self._reader = asyncio.create_task(self._read())
        self._reader.add_done_callback(lambda _: self._changed.set())

    async def close(self) -> None:
        """Ends the CLI as a crash would. Asked to stop, it would go on with its turn first."""
        self._reader.cancel()
        transport: Any = self._client._transport
        with suppress(ProcessLookupError):
            transport._process.kill()
        await self._client.disconnect()

    async def ask(self, tool: str, args: Args) -> Decision:
        """Waits for the human. Raises `TimeoutError` when the request expires."""
        request = Request(uuid.uuid4().hex[:8], tool, args)
        answer: asyncio.Future[Decision] = asyncio.get_running_loop().create_future()
        self._waiting[request.id] = _Waiting(request, _asker.get(), answer)
        self._changed.set()
        try:
            decision = await answer
        finally:
            self._waiting.pop(request.id, None)
            self._changed.set()
        if decision.kind == "expire":
            raise TimeoutError("nobody answered in time")
        return decision

    async def send(self, text: str) -> None:
        """While a turn is going, the CLI queues the message."""
        self._unanswered.append(message_id := str(uuid.uuid4()))

        async def messages() -> AsyncIterator[dict[str, Any]]:
            yield {"type": "user", "uuid": message_id, "message": {"role": "user", "content": text}}

        await self._client.query(messages())

    def answer(self, decision: Decision) -> None:
        if decision.request not in self._waiting:
            raise Refused(f"nothing is waiting for an answer to {decision.request}")
        self._waiting.pop(decision.request).answer.set_result(decision)

    async def interrupt(self) -> None:
        await self._client.interrupt()
        while self._waiting and not self._reader.done():
            await self._next_change()

    def pending(self) -> Outcome:
        requests = [each.request for each in self._waiting.values()]
        return Paused(requests) if requests else Finished()

    async def settled(self) -> Outcome:
        while self._unanswered and not self._needs_human():
            if self._reader.done():
                self._reader.result()
                raise RunFailed("the CLI ended in the middle of a turn")
            await self._next_change()
        results, self._results = self._results, []
        for result in results:
            if result.is_error and not interrupted(result):
                raise RunFailed.of(result)
        if self._waiting or not results:
            return self.pending()
        return Finished(results[-1].result or "")

    async def _next_change(self) -> None:
        self._changed.clear()
        await self._changed.wait()

    def _needs_human(self) -> bool:
        """Whether each agent waits for the human, or for sub-agents that do."""
        delegating = {self._callers.get(call or "") for call in self._sub_agents.values()}
        agents = [(None, None), *self._sub_agents.items()]
        working = {agent for agent, call in agents if call not in delegating}
        return bool(self._waiting) and working <= {each.asker for each in self._waiting.values()}

    async def _read(self) -> None:
        async for message in self._client.receive_messages():
            self._note(message)
            self._changed.set()

    def _note(self, message: Message) -> None:
        match message:
            case AssistantMessage():
                calls = [each.id for each in message.content if isinstance(each, ToolUseBlock)]
                self._callers |= dict.fromkeys(calls, message.parent_tool_use_id)
            case TaskStartedMessage():
                self._sub_agents[message.task_id] = message.tool_use_id
            case TaskNotificationMessage():
                self._sub_agents.pop(message.task_id, None)
            case ResultMessage():
                # Older releases do not say which messages a result answers.
                taken = getattr(message, "user_message_uuids", None) or self._unanswered[:1]
                self._unanswered = [each for each in self._unanswered if each not in taken]
                self._sub_agents.clear()
                self._results.append(message)
