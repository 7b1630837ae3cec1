"""Runs the user's agent for the guard, through the glue that the benchmark uses."""

import asyncio
import inspect
import sys
from collections.abc import Iterator
from functools import cache
from typing import Any
from urllib.parse import quote, unquote

from strands import Agent
from strands.hooks import AfterInvocationEvent
from strands.interrupt import Interrupt
from strands.types.agent import AgentInput

from hitlbench.errors import InputError
from hitlbench.plugin.drivers.driver import Resources, load_agent
from hitlbench.plugin.imports import resolve
from hitlbench.plugin.workers import current_worker
from hitlbench.text import shortened
from hitlbench_shim import Decision, Outcome, Recipe, Request, Unsupported

from .driver import InterruptDriver, shown
from .guard import Strands


async def start(options: Strands, resources: Resources) -> Recipe:
    _hurry_retries()
    named = resolve(options.path)
    takes = inspect.signature(named).parameters if inspect.isroutine(named) else {}
    if "session_manager" in takes or "session_id" in takes:
        driver = _BuiltEachTime(options, resources, own_session="session_manager" not in takes)
        # A mistake in building it is then an error of the set-up, and not a run that failed.
        await driver.restore(f"trial-{resources.folder.name}")
        return driver
    return _LongLived(options, resources, await _load(options, resources))


@cache
def _hurry_retries() -> None:
    """Strands waits out a retry by the clock, which the guard's shorter sleeps do not move. It has
    no public way to that wait in a sub-agent."""
    module: Any = sys.modules.get("strands.retry.model_retry_strategy")
    if wait := getattr(module, "_wait_for_retry_delay", None):
        module._wait_for_retry_delay = lambda delay, *rest: wait(
            delay / 1000 if current_worker.get() else delay, *rest
        )


async def _load(options: Strands, resources: Resources, **offered: Any) -> Agent:
    agent = await load_agent(options.path, resources, **offered)
    if not isinstance(agent, Agent):
        raise InputError(f'"{options.path}" is a {type(agent).__name__}, not a strands.Agent')
    return agent


class _Guarded(InterruptDriver):
    def __init__(self, options: Strands, resources: Resources) -> None:
        super().__init__(resources.folder)
        self._options = options

    async def run(self, thread: str, prompt: AgentInput) -> Outcome:
        # An invocation writes to its state.
        self.options = {"invocation_state": dict(self._options.invocation_state)}
        return await super().run(thread, prompt)

    def answer(self, decision: Decision) -> Any:
        if self._options.resume and decision.kind != "other":
            return self._options.resume(decision)
        return super().answer(decision)

    def request(self, interrupt: Interrupt, agent: Agent) -> Request:
        if self._options.request:
            return Request(interrupt.id, *self._options.request(interrupt.reason))
        if request := shown(interrupt) or _interrupted_call(interrupt, agent):
            return request
        raise InputError(
            "give Strands(…) `request`, since this interrupt names no tool call: "
            f"{shortened(repr(interrupt.reason), 120)}"
        )


class _BuiltEachTime(_Guarded):
    """A function that builds the agent of one conversation, as a server without state does."""

    def __init__(self, options: Strands, resources: Resources, *, own_session: bool) -> None:
        super().__init__(options, resources)
        self._resources = resources
        self._own_session = own_session

    async def restore(self, thread: str) -> Agent:
        offered = {"session_manager": self.session(thread), "session_id": quote(thread, safe="")}
        return await _load(self._options, self._resources, **offered)

    async def cancel(self, thread: str) -> Outcome:
        if self._own_session:
            raise Unsupported("To cancel is to delete the session, which the app keeps itself.")
        return await super().cancel(thread)


class _LongLived(_Guarded):
    """One agent, which holds one conversation at a time. Each is saved after every invocation."""

    def __init__(self, options: Strands, resources: Resources, agent: Agent) -> None:
        super().__init__(options, resources)
        self._agent = agent
        self._new = agent.take_snapshot(preset="session")
        self._thread = ""
        self._runs = 0
        self._loading = asyncio.Lock()
        agent.hooks.add_callback(AfterInvocationEvent, self._save)

    async def restore(self, thread: str) -> Agent:
        async with self._loading:
            if self._runs and thread != self._thread:
                raise Unsupported("One Agent object cannot hold two conversations at once.")
            if not self._runs:
                self._thread = thread
                if not await self.session(thread).restore_snapshot(self._agent):
                    self._agent.load_snapshot(self._new)
        return self._agent

    async def run(self, thread: str, prompt: AgentInput) -> Outcome:
        await self.restore(thread)
        self._runs += 1
        try:
            return await super().run(thread, prompt)
        finally:
            self._runs -= 1

    async def _save(self, event: AfterInvocationEvent) -> None:
        await self.session(self._thread).save_snapshot(self._agent, is_latest=True)


def _interrupted_call(interrupt: Interrupt, agent: Agent) -> Request | None:
    """The latest call whose id is the innermost that the interrupt's id holds."""
    stored = agent.take_snapshot(include=["messages", "interrupt_state"]).data
    for call in reversed(list(_calls(stored))):
        if unquote(interrupt.id).rpartition(":")[0].endswith(f":{call['toolUseId']}"):
            return Request(interrupt.id, call["name"], call["input"])
    return None


def _calls(stored: Any) -> Iterator[dict[str, Any]]:
    """The tool calls in a snapshot, among them those of a sub-agent's paused turn."""
    if isinstance(stored, dict) and "toolUse" in stored:
        yield stored["toolUse"]
    elif isinstance(stored, dict | list):
        for each in stored.values() if isinstance(stored, dict) else stored:
            yield from _calls(each)
