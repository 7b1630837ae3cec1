"""Pauses that ask for something other than a yes: the call's arguments, or its result."""

from collections.abc import Callable, Sequence
from typing import Any

from langgraph.types import interrupt

from hitlbench_shim import Args, Decision, Outcome, Recipe, Setup
from hitlbench_shim.variations import executed_by_client

from ..assembly import Assembled, Parts
from ..gates.interrupt import build_agent, run_once
from ..in_tool import PAYLOADS, gated_tools
from ..payloads import HandWritten

Run = Callable[[Args], Any]


def _ask_for_arguments(agent: str, tool: str, args: Args, run: Run) -> Any:
    """The guide's loop for input that has to be valid. Text in its place calls the call off."""
    while not isinstance(given := interrupt({"agent": agent, "tool": tool, "args": args}), str):
        if isinstance(given, dict) and given.keys() == args.keys():
            return run(given)
    return f"The user gave no arguments. {given}"


def _arguments(given: Decision, value: Any) -> Any:
    return given.reason or "No." if given.kind == "reject" else given.args or (value or {})["args"]


def _ask_for_result(agent: str, tool: str, args: Args, _run: Run) -> Any:
    return interrupt({"agent": agent, "tool": tool, "args": args})


class ClientTool(Assembled):
    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        results = await executed_by_client(self.setup, await self.pending(thread), decisions)
        return await super().decide(
            thread, [Decision(n, "other", value=r) for n, r in results.items()]
        )


def build(setup: Setup) -> Recipe:
    for_input = setup.variation == "input-request"

    def make(parts: Parts) -> Any:
        tools = gated_tools(parts, _ask_for_arguments if for_input else _ask_for_result, run_once)
        return build_agent(parts.model, tools, parts.agent.instruction, parts.checkpointer, [])

    if for_input:
        return Assembled(setup, make, HandWritten(PAYLOADS.show, _arguments))
    return ClientTool(setup, make, PAYLOADS)
