"""Ties `gates/hardened.py` to the shim."""

import asyncio
from collections.abc import Callable
from typing import Any

from hitlbench_shim import Outcome, Recipe, Refused, Setup, Tool

from .assembly import RETRY_AT_ONCE, Assembled, Parts, with_variation
from .gates.hardened import approval, cancel, middleware_for, run
from .gates.middleware import build_agent
from .payloads import ASKS, MIDDLEWARE_PAYLOADS
from .remedies.open_answers import NotOpen
from .remedies.thread_lock import ThreadBusy


def rule(spec: Tool) -> Callable[[Any], bool]:
    return lambda request: spec.needs_approval(request.tool_call["args"])


def make_agent(parts: Parts) -> Any:
    agent, variation = parts.agent, parts.setup.variation
    rules = {spec.name: rule(spec) for spec in agent.tools}
    retry = RETRY_AT_ONCE if variation == "retry" else None
    middleware = middleware_for(
        approval(rules, description_prefix=agent.name + ASKS),
        parts.setup.store.directory,
        [spec.name for spec in agent.tools if spec.idempotent],
        retry,
    )
    if not retry:
        middleware = with_variation(middleware, variation)
    return build_agent(parts.model, parts.tools, agent.instruction, parts.checkpointer, middleware)


class Hardened(Assembled):
    async def run(self, given: Any, config: dict[str, Any]) -> Outcome:
        folder = self.setup.store.directory
        try:
            outcome: Outcome = await run(self._graph, given, config, folder, super().run)
        except (ThreadBusy, NotOpen) as refusal:
            raise Refused(str(refusal)) from None
        return outcome

    async def cancel(self, thread: str) -> Outcome:
        folder = self.setup.store.directory
        try:
            await asyncio.to_thread(cancel, self._graph, self._config(thread), folder)
        except ThreadBusy as refusal:
            raise Refused(str(refusal)) from None
        return await self.pending(thread)


def build(setup: Setup) -> Recipe:
    return Hardened(setup, make_agent, MIDDLEWARE_PAYLOADS)
