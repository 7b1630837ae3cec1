"""The agents are the nodes of a graph with fixed edges: a sequence, or a loop of two rounds."""

from itertools import pairwise
from typing import Any

from langgraph.graph import END, START, MessagesState, StateGraph

from hitlbench_shim import Recipe, Setup

from ..assembly import Parts
from .base import assembled, make_agent


class State(MessagesState):
    rounds: int


def build(setup: Setup) -> Recipe:
    steps: dict[str, Any] = {}
    rounds = 2 if setup.variation == "loop" else 1

    def make(parts: Parts) -> Any:
        """Is called for each delegate, and then for the root."""
        if parts.agent.name != setup.app.root.name:
            return steps.setdefault(parts.agent.name, make_agent(parts))
        builder, first = StateGraph(State), next(iter(steps))
        for name, agent in steps.items():
            builder.add_node(name, agent)
        builder.add_node("count", lambda state: {"rounds": state.get("rounds", 0) + 1})
        for one, other in pairwise([START, *steps, "count"]):
            builder.add_edge(one, other)
        builder.add_conditional_edges("count", lambda s: first if s["rounds"] % rounds else END)
        return builder.compile(checkpointer=parts.checkpointer)

    return assembled(setup, make)
