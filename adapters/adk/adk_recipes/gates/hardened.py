"""Use `HardenedRunner` for `Runner`, and a confirmed call runs once on a yes and never on a no."""

import asyncio
import fcntl
import hashlib
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from google.adk.events import Event
from google.adk.plugins.base_plugin import BasePlugin
from google.adk.runners import Runner

CONFIRMATION = "adk_request_confirmation"


class AnswerRefused(ValueError):
    """Nothing was stored or run."""


def waiting(events: list[Event]) -> dict[str | None, Event]:
    """The open requests, by id. A new message or a rewind closes those before it."""
    last = [event for event in events if event.invocation_id == events[-1].invocation_id]
    answered = {r.id for e in last if e.author == "user" for r in e.get_function_responses()}
    return {
        call.id: event
        for event in last
        for call in event.get_function_calls()
        if call.name == CONFIRMATION
        and call.id in (event.long_running_tool_ids or set()) - answered
    }


class Checks(BasePlugin):
    async def after_model_callback(self, *, llm_response: Any, **_: Any) -> None:
        # ADK tells calls apart by the model's ids, and makes unique ones where there are none.
        for call in llm_response.get_function_calls():
            call.id = None

    async def before_tool_callback(self, *, tool_context: Any, **_: Any) -> dict[str, Any] | None:
        # ADK reads the answer only if the tool still requires confirmation.
        answer = tool_context.tool_confirmation
        return {"error": "This tool call is rejected."} if answer and not answer.confirmed else None


class HardenedRunner(Runner):
    def __init__(self, *, locks: Path, **options: Any) -> None:
        """`locks` is a folder that all workers share. Across machines, lock in the database."""
        super().__init__(**options)
        self.locks = locks
        self.plugin_manager.register_plugin(Checks("hardened"))
        agents: list[Any] = [self.agent]
        for agent in agents:
            agent.rerun_on_resume = True  # Or else one that was transferred back to never resumes.
            agents.extend(agent.sub_agents)

    async def run_async(self, **options: Any) -> AsyncGenerator[Event, None]:
        await self.check(**options)  # A second click need not wait for the first to end.
        async with self.lock(options["session_id"]):
            session, asked = await self.check(**options)
            # ADK shows a message to the branch of its first answer only. Each other needs a copy.
            for each in list({event.branch: event for event in asked}.values())[1:]:
                where = {"invocation_id": each.invocation_id, "branch": each.branch}
                copy = Event(author="user", content=options["new_message"], **where)
                await self.session_service.append_event(session, copy)
            run = super().run_async(**options)
            try:
                async for event in run:
                    yield event
            finally:
                async for _ in run:  # ADK stores only what is read, and the caller may stop early.
                    pass

    async def rewind_async(self, **options: Any) -> None:
        async with self.lock(options["session_id"]):
            await super().rewind_async(**options)

    async def check(self, user_id: str, session_id: str, new_message: Any = None, **_: Any) -> Any:
        """Returns the session, and the event of the request that each answer is to."""
        responses = Event(author="user", content=new_message).get_function_responses()
        answers = [each for each in responses if each.name == CONFIRMATION]
        if new_message and not answers:
            return None, []
        session = await self.session_service.get_session(
            app_name=self.app_name, user_id=user_id, session_id=session_id
        )
        requests = waiting(session.events if session else [])
        clear = {a.id for a in answers if isinstance((a.response or {}).get("confirmed"), bool)}
        # ADK goes on at the first answer, so it must have them all, and none that is stale.
        if clear != requests.keys() or len(answers) != len(requests):
            raise AnswerRefused("answer each open request, and no other, with true or false")
        return session, [requests[answer.id] for answer in answers]

    @asynccontextmanager
    async def lock(self, session_id: str) -> AsyncIterator[None]:
        """Runs take turns: of two at once, one goes stale and cannot store its tool's result."""
        with open(self.locks / hashlib.sha256(session_id.encode()).hexdigest(), "w") as file:
            while True:
                try:
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                except BlockingIOError:
                    await asyncio.sleep(0.05)
            yield
