"""Drives an agent that is already built, and that pauses on ADK's own tool confirmations.

driver = ConfirmationDriver(root_agent, folder)
paused = await driver.send("thread", "Send the report.")
await driver.decide("thread", [Decision(paused.requests[0].id, "approve")])
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from google.adk.agents import BaseAgent
from google.adk.events import Event
from google.adk.sessions import BaseSessionService
from google.genai import types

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

from .conversations import Conversations
from .gates.confirmation import REQUEST, answer, cancel, confirmation, open_requests
from .stores import sqlite_sessions

if TYPE_CHECKING:
    from google.adk.apps import App


class ConfirmationDriver(Recipe):
    """A request is a long-running call of `function`; a decision is the user's response to it."""

    function = REQUEST

    def __init__(
        self,
        root: "BaseAgent | App",
        folder: Path,
        *,
        sessions: BaseSessionService | None = None,
        stream: bool = False,
        **options: Any,
    ) -> None:
        """Sessions are kept in a SQLite file in `folder`, unless a service is given."""
        sessions = sessions or sqlite_sessions(folder)
        self.conversations = Conversations(root, sessions, stream, **options)

    def request(self, event: Event, call: types.FunctionCall) -> Request:
        shown = (call.args or {})["originalFunctionCall"]
        return Request(str(call.id), shown["name"], shown.get("args") or {}, event.author)

    def response(self, decision: Decision) -> dict[str, Any]:
        match decision.kind:
            case "approve" | "reject":
                return confirmation(decision.kind == "approve")
            case "other":
                return confirmation(decision.value)
        raise Refused(f'a confirmation is a yes or a no, and cannot say "{decision.kind}"')

    async def send(self, thread: str, text: str) -> Outcome:
        return await self._outcome(thread, await self.conversations.say(thread, text))

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        answers = [(decision.request, self.response(decision)) for decision in decisions]
        session = await self.conversations.session(thread)
        start = partial(answer, self.conversations.runner, session, answers, self.function)
        return await self._outcome(thread, await self.conversations.run(thread, start))

    async def pending(self, thread: str) -> Outcome:
        return await self._outcome(thread, "")

    async def recover(self, thread: str) -> Outcome:
        return await self._outcome(thread, await self.conversations.resume(thread))

    async def cancel(self, thread: str) -> Outcome:
        runner = self.conversations.runner
        if not hasattr(runner, "rewind_async"):
            raise Unsupported("a session can be rewound from 1.17 on")
        # The docs say not to rewind a session that is active.
        await self.conversations.abort(thread)
        await cancel(runner, await self.conversations.session(thread), self.function)
        return await self.pending(thread)

    async def close(self) -> None:
        await self.conversations.close()

    async def open_requests(self, thread: str) -> dict[str, Request]:
        found = open_requests(await self.conversations.session(thread), self.function)
        return {str(call.id): self.request(event, call) for event, call in found}

    async def _outcome(self, thread: str, text: str) -> Outcome:
        requests = await self.open_requests(thread)
        return Paused(list(requests.values())) if requests else Finished(text)
