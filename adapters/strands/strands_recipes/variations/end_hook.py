"""The agent is a Swarm's one node, and a hook acts on `AfterNodeCallEvent`. Like `own_hook.py`, it
runs on releases that have no `HumanInTheLoop`."""

from collections.abc import Sequence
from typing import Any

from strands.hooks import HookProvider, HookRegistry
from strands.multiagent import Swarm

from hitlbench_shim import Decision, Outcome, Recipe, Setup
from hitlbench_shim.variations import with_end_hook

from .own_hook import agent_for, outcome_of

try:
    from strands.hooks import AfterNodeCallEvent
except ImportError:  # It was experimental at first.
    from strands.experimental.hooks.multiagent import AfterNodeCallEvent


class InSwarm(Recipe, HookProvider):
    def __init__(self, setup: Setup) -> None:
        setup, self._work = with_end_hook(setup)
        self._swarm = Swarm([agent_for(setup)], hooks=[self])

    def register_hooks(self, registry: HookRegistry, **_: Any) -> None:
        registry.add_callback(AfterNodeCallEvent, self._work)

    async def send(self, thread: str, text: str) -> Outcome:
        return await self._run(text)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        answers = [{"interruptId": d.request, "response": d.kind == "approve"} for d in decisions]
        return await self._run([{"interruptResponse": each} for each in answers])

    async def _run(self, prompt: Any) -> Outcome:
        return outcome_of((await self._swarm.invoke_async(prompt)).interrupts, "")


def build(setup: Setup) -> Recipe:
    return InSwarm(setup)
