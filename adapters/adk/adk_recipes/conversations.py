"""Runs an agent with one session for each thread."""

import asyncio
import inspect
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from functools import partial
from typing import TYPE_CHECKING, Any

from google.adk.agents import BaseAgent
from google.adk.agents.run_config import RunConfig, StreamingMode  # type: ignore[attr-defined]
from google.adk.events import Event
from google.adk.runners import Runner
from google.adk.sessions import BaseSessionService, Session
from google.genai import types

from hitlbench_shim import Refused, Unsupported

if TYPE_CHECKING:
    from google.adk.apps import App

APP_NAME = "hitlbench"
USER = "user"

_CAN_ABORT = "abort_signal" in inspect.signature(Runner.run_async).parameters


class Conversations:
    def __init__(
        self,
        root: "BaseAgent | App",
        sessions: BaseSessionService,
        stream: bool,
        runner: Callable[..., Runner] = Runner,
        stops_reading: bool = False,
    ) -> None:
        """`stops_reading` closes a run's events at the first request, as a web bridge may."""
        if isinstance(root, BaseAgent):
            self.runner = runner(app_name=APP_NAME, agent=root, session_service=sessions)
        else:
            self.runner = runner(app=root, session_service=sessions)
        self._streaming = StreamingMode.SSE if stream else StreamingMode.NONE
        self._stops_reading = stops_reading
        self._running: dict[asyncio.Event, tuple[str, asyncio.Event]] = {}
        """Each run's abort signal, with its thread and the event of its end."""

    async def session(self, thread: str) -> Session:
        """The thread's session, or an empty one that is not stored."""
        empty = Session(id=thread, app_name=self.runner.app_name, user_id=USER)
        return await self._stored(thread) or empty

    async def say(self, thread: str, text: str) -> str:
        if await self._stored(thread) is None:
            await self.runner.session_service.create_session(
                app_name=self.runner.app_name, user_id=USER, session_id=thread
            )
        message = types.Content(role="user", parts=[types.Part(text=text)])
        return await self.run(thread, self._start(thread, new_message=message))

    async def resume(self, thread: str) -> str:
        """Take up the last invocation where its stored events end."""
        events = (await self.session(thread)).events
        if not events or getattr(events[-1].actions, "rewind_before_invocation_id", None):
            raise Refused("there is no invocation to resume")
        return await self.run(thread, self._start(thread, invocation_id=events[-1].invocation_id))

    async def run(self, thread: str, start: Callable[..., AsyncGenerator[Event, None]]) -> str:
        """Start a run with the options of `run_async`, read it, and return the last answer."""
        signal, ended = asyncio.Event(), asyncio.Event()
        options: dict[str, Any] = {"abort_signal": signal} if _CAN_ABORT else {}
        run = start(run_config=RunConfig(streaming_mode=self._streaming), **options)
        self._running[signal] = (thread, ended)
        answer = ""
        try:
            async with aclosing(run) as events:
                async for event in events:
                    if event.is_final_response() and event.content:
                        answer = "".join(p.text or "" for p in event.content.parts or ()) or answer
                    if self._stops_reading and event.long_running_tool_ids:
                        break
        finally:
            del self._running[signal]
            ended.set()
        return answer

    async def abort(self, thread: str) -> None:
        """Abort the thread's runs in this process, and wait until they have ended."""
        runs = {signal: ended for signal, (on, ended) in self._running.items() if on == thread}
        if runs and not _CAN_ABORT:
            raise Unsupported("in this release a run takes no abort signal")
        for signal in runs:
            signal.set()
        for ended in runs.values():
            await ended.wait()

    async def close(self) -> None:
        # Early runners, and session services that hold no connections, have nothing to close.
        for part in (self.runner, self.runner.session_service):
            if hasattr(part, "close"):
                await part.close()

    async def _stored(self, thread: str) -> Session | None:
        return await self.runner.session_service.get_session(
            app_name=self.runner.app_name, user_id=USER, session_id=thread
        )

    def _start(self, thread: str, **options: Any) -> Callable[..., AsyncGenerator[Event, None]]:
        return partial(self.runner.run_async, user_id=USER, session_id=thread, **options)
