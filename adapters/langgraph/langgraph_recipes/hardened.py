"""Ties `gates/hardened.py` to the shim."""

import asyncio
from typing import Any

from langchain.agents import create_agent

from hitlbench_shim import Outcome, Recipe, Refused, Setup

from .assembly import RETRY_AT_ONCE, Assembled, Parts, with_variation
from .gates.hardened import RunRefused, approval, cancel, run
from .payloads import ASKS, MIDDLEWARE_PAYLOADS


def make_agent(parts: Parts) -> Any:
    agent, variation = parts.agent, parts.setup.variation
    rules = {spec.name: spec.needs_approval for spec in agent.tools}
    retry = RETRY_AT_ONCE if variation == "retry" else None
    middleware = approval(rules, retry, description_prefix=agent.name + ASKS)
    return create_agent(
        parts.model,
        parts.tools,
        system_prompt=agent.instruction,
        middleware=middleware if retry else with_variation(middleware, variation),
        checkpointer=parts.checkpointer,
    )


class Hardened(Assembled):
    async def run(self, given: Any, config: dict[str, Any]) -> Outcome:
        thread, locks = config["configurable"]["thread_id"], self.setup.store.directory
        try:
            outcome: Outcome = await run(self._graph, given, thread, locks, super().run)
        except RunRefused as refusal:
            raise Refused(str(refusal)) from None
        return outcome

    async def cancel(self, thread: str) -> Outcome:
        try:
            await asyncio.to_thread(cancel, self._graph, thread, self.setup.store.directory)
        except RunRefused as refusal:
            raise Refused(str(refusal)) from None
        return await self.pending(thread)


def build(setup: Setup) -> Recipe:
    return Hardened(setup, make_agent, MIDDLEWARE_PAYLOADS)
