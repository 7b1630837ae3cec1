"""Reads an agent's tools for `hitlbench init`. It must load without the framework."""

import sys
from collections.abc import AsyncIterator
from typing import Any

from hitlbench.plugin.survey.reader import HeldTool, Inside, Reader


async def _parts(agent: Any, inside: Inside) -> AsyncIterator[object]:
    from langchain_core.tools import BaseTool
    from langgraph.pregel import Pregel

    nodes = agent.nodes
    listed = getattr(getattr(nodes.get("tools"), "bound", None), "tools_by_name", None)
    # A node of the app's own may keep its tools anywhere; `create_agent` keeps them in one.
    held = listed.values() if listed and "model" in nodes else inside(agent, (BaseTool, Pregel))
    gate = getattr(sys.modules.get("langchain.agents.middleware"), "HumanInTheLoopMiddleware", ())
    hooks = [node for name, node in nodes.items() if name.startswith("HumanInTheLoop")]
    gates = inside(hooks, gate)
    for each in held:
        if isinstance(each, BaseTool):
            yield HeldTool(each.name, each, any(each.name in g.interrupt_on for g in gates))
        else:
            yield each


READER = Reader(
    ["langgraph.pregel:Pregel"],
    _parts,
    wrappers=["langgraph.graph:StateGraph"],
    lent={"checkpointer": None, "store": None},
)
