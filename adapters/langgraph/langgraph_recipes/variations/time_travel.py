"""An answer first replays the checkpoint at which its interrupt was raised, in the subgraph that
raised it. The interrupt is raised again there, and gets the answer."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hitlbench_shim import Decision, Outcome, Paused, Recipe, Refused, Setup

from ..assembly import Assembled
from ..in_tool import PAYLOADS
from ..interrupt import make_agent


class TimeTravel(Assembled):
    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        (decision,) = decisions
        config, shown = await asyncio.to_thread(self._checkpoint_of, thread, decision.request)
        again = await self.run(None, config)
        for request in again.requests if isinstance(again, Paused) else ():
            if self._shown[request.id] == shown:
                return await super().decide(thread, [replace(decision, request=request.id)])
        return again

    def _checkpoint_of(self, thread: str, request: str | None) -> tuple[dict[str, Any], Any]:
        """Its config, and the value of the interrupt."""
        for past in self._graph.get_state_history(self._config(thread)):
            for task in self._graph.get_state(past.config, subgraphs=True).tasks:
                for interrupt in task.interrupts:
                    if interrupt.id == request:
                        return (task.state or past).config, interrupt.value
        raise Refused("no checkpoint of the thread has this interrupt")


def build(setup: Setup) -> Recipe:
    return TimeTravel(setup, make_agent, PAYLOADS)
