"""Runs the confirmation recipe through `gates/hardened.py`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from hitlbench_shim import Decision, Outcome, Recipe, Refused, Request, Setup, Tool

from .agents import build_agents, resumable
from .confirmation import CustomTool, confirmed_tool
from .driver import ConfirmationDriver
from .gates.hardened import build_runner, gate_on_tool
from .remedies.whole_answers import AnswerRefused, waiting
from .stores import session_service
from .tools import tool_function


class HardenedDriver(ConfirmationDriver):
    async def open_requests(self, thread: str) -> dict[str, Request]:
        """Those that the runner will take an answer to, which it takes together."""
        requests = await super().open_requests(thread)
        ids = waiting((await self.conversations.session(thread)).events)
        return {id_: replace(each, batch="open") for id_, each in requests.items() if id_ in ids}

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        try:
            return await super().decide(thread, decisions)
        except AnswerRefused as refusal:
            raise Refused(str(refusal)) from None


def make_tool(setup: Setup, tool: Tool) -> Any:
    if setup.variation == "custom-tool":
        return CustomTool(setup.world, tool)
    if tool.midway or tool.mcp or not (tool.gated or tool.condition):
        return confirmed_tool(setup.world, tool)
    when = (lambda **args: tool.needs_approval(args)) if tool.condition else True
    return gate_on_tool(tool_function(setup.world, tool), when)


def build(setup: Setup) -> Recipe:
    root = build_agents(setup, lambda agent: [make_tool(setup, tool) for tool in agent.tools])
    idempotent = [tool.name for tool in setup.app.tools.values() if tool.idempotent]
    return HardenedDriver(
        resumable(root) if setup.variation == "resumable" else root,
        setup.store.directory,
        sessions=session_service(setup.store),
        stream=setup.stream,
        stops_reading=setup.variation == "stops-reading",
        runner=partial(build_runner, setup.store.directory, idempotent),
    )
