"""The agents are the nodes of a `Graph`, which is built anew and restored for each answer."""

from itertools import pairwise
from typing import Any

from strands.multiagent import GraphBuilder, Status

from hitlbench_shim import Finished, Outcome, Paused, Recipe, Setup

from ..driver import shown
from ..human_in_the_loop import HumanApproval


class Steps(HumanApproval):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._rounds = 2 if setup.variation == "loop" else 1

    async def run(self, thread: str, prompt: Any) -> Outcome:
        builder, names = GraphBuilder(), [each.name for each in self.root.delegates]
        for spec in self.root.delegates:
            builder.add_node(self.team.agent(spec), spec.name)
        for one, other in pairwise(names):
            builder.add_edge(one, other)
        limit = self._rounds * len(names)
        if self._rounds > 1:
            builder.add_edge(names[-1], names[0], lambda state: len(state.execution_order) < limit)
        builder.set_entry_point(names[0]).set_max_node_executions(4 * limit)
        graph = builder.set_session_manager(self.session(thread)).build()
        result = await graph.invoke_async(prompt)
        if result.status == Status.FAILED:
            raise RuntimeError("the graph failed")
        requests = [request for each in result.interrupts if (request := shown(each))]
        return Paused(requests) if requests else Finished()


def build(setup: Setup) -> Recipe:
    return Steps(setup)
