"""Ties `gates/tool_node.py` to the shim."""

from typing import Any

from hitlbench_shim import Recipe, Setup, World

from .assembly import Assembled, Parts
from .gates.tool_node import build_graph, call_with_approval, run_once
from .in_tool import PAYLOADS, gated_tools


def make_agent(parts: Parts) -> Any:
    world, options = parts.setup.world, _options(parts.setup.variation)
    # A turn's calls race for their interrupts here. The look-up fixes who wins.
    tools = gated_tools(parts, call_with_approval, run_once, around=world.lookup)
    own = {spec.name for spec in parts.agent.tools}
    tools = [tool if tool.name in own else _in_turn(tool, world) for tool in tools]
    return build_graph(parts.model, tools, parts.agent.instruction, parts.checkpointer, **options)


def _in_turn(tool: Any, world: World) -> Any:
    """Sub-agents that are called together race for their checkpoints in the same way."""
    call, acall = tool.func, tool.coroutine
    if acall is None:  # A hand-off, which starts no sub-agent.
        return tool

    def ordered(**args: Any) -> Any:
        with world.lookup(tool.name, args):
            return call(**args)

    async def aordered(**args: Any) -> Any:
        async with world.alookup(tool.name, args):
            return await acall(**args)

    return tool.model_copy(update={"func": ordered, "coroutine": aordered})


def _options(variation: str | None) -> dict[str, Any]:
    if variation != "wrapped":
        return {}
    return {"wrap_tool_call": lambda call, execute: execute(call), "handle_tool_errors": True}


def build(setup: Setup) -> Recipe:
    return Assembled(setup, make_agent, PAYLOADS)
