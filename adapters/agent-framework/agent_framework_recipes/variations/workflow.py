"""The agents are the executors of a workflow, which is built anew and restored for each answer."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from agent_framework import AgentExecutor, FileCheckpointStorage, Workflow, WorkflowBuilder

from hitlbench_shim import Decision, Finished, Outcome, Paused, Recipe, Setup

from ..driver import answer, describe
from .base import agent_for


class Workflows(Recipe):
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._storage = FileCheckpointStorage(setup.store.directory / "checkpoints")
        self._shown: dict[str | None, Any] = {}

    async def send(self, thread: str, text: str) -> Outcome:
        return await self._outcome(thread, await self._workflow(thread).run(text))

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        await self.pending(thread)
        responses = {str(d.request): answer(d, self._shown.get(d.request)) for d in decisions}
        latest = await self._storage.get_latest(workflow_name=thread)
        restored = latest.checkpoint_id if latest else None
        result = await self._workflow(thread).run(responses=responses, checkpoint_id=restored)
        return await self._outcome(thread, result)

    async def pending(self, thread: str) -> Outcome:
        return await self._outcome(thread, None)

    async def _outcome(self, thread: str, result: Any) -> Outcome:
        latest = await self._storage.get_latest(workflow_name=thread)
        events = latest.pending_request_info_events if latest else {}
        self._shown |= {id_: event.data for id_, event in events.items()}
        requests = [replace(describe(event.data), id=id_) for id_, event in events.items()]
        return Paused(requests) if requests else Finished(str(result and result.get_outputs()))

    def _workflow(self, thread: str) -> Workflow:
        root = self._setup.app.root
        steps = [AgentExecutor(agent_for(self._setup, each)) for each in root.delegates or [root]]
        builder = WorkflowBuilder(
            name=thread,
            start_executor=steps[0],
            checkpoint_storage=self._storage,
            output_from="all",
        )
        for one, other in pairwise(steps):
            builder.add_edge(one, other)
        if self._setup.variation == "loop":
            builder.add_edge(steps[-1], steps[0], condition=lambda done: _rounds(done) < 2)
        return builder.build()


def _rounds(done: Any) -> int:
    """How often the executor's agent has ended its work with text."""
    own = [each for each in done.full_conversation if each.author_name == done.executor_id]
    return sum(all(part.type == "text" for part in each.contents) for each in own)


def build(setup: Setup) -> Recipe:
    return Workflows(setup)
