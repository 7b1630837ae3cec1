"""Builds an app on the gate in `gates/needs_approval.py`, as it is and in its variations."""

from typing import Any

import agents
from agents import FunctionTool, RunContextWrapper

from hitlbench_shim import Args, Recipe, Setup, Tool

from .approvals import Approvals
from .gates.needs_approval import Condition, gated_tool
from .provider_tools import provider_tool
from .stores import conversations_in
from .team import Team, as_function, fits_strict_mode

Context = RunContextWrapper[Any]


class NeedsApproval(Approvals):
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.team = Team(setup)
        super().__init__(
            self.team.root,
            setup.store.directory,
            context={"user": "approver"},
            stream=setup.stream,
            conversations=conversations_in(setup.store),
        )

    async def open(self) -> None:
        await super().open()
        for agent, spec in self.team.members:
            agent.tools += [self.any_tool(tool) for tool in spec.tools if not tool.mcp]
            if hosted := [tool for tool in spec.tools if tool.mcp]:
                policy = {tool.name: "always" if tool.gated else "never" for tool in hosted}
                agent.mcp_servers.append(await self.team.connect(hosted, require_approval=policy))

    async def close(self) -> None:
        await self.team.close()
        await super().close()

    def passes_context(self, thread: str) -> bool:
        return self.setup.variation not in ("context-in-state", "callable") and (
            super().passes_context(thread)
        )

    def any_tool(self, tool: Tool) -> Any:
        if tool.kind == "function":
            return self.tool(tool)
        if tool.kind != "namespaced":
            return provider_tool(tool, self.setup.world)
        members = [self.tool(tool)]
        return agents.tool_namespace(name="tools", description=tool.description, tools=members)[0]

    def tool(self, tool: Tool) -> FunctionTool:
        return gated_tool(
            as_function(tool, self.setup.world),
            when_to_ask(tool, self.setup.variation),
            strict_mode=fits_strict_mode(tool),
        )


def when_to_ask(tool: Tool, variation: str | None) -> bool | Condition:
    async def by_the_rule(_ctx: Context, args: Args, _call_id: str) -> bool:
        return tool.needs_approval(args)

    async def plain(_ctx: Context, args: Args, _call_id: str) -> bool:
        assert tool.condition is not None
        return float(args.get(tool.condition["argument"], 0)) > float(tool.condition["above"])

    async def until_decided(ctx: Context, args: Args, call_id: str) -> bool:
        if ctx.is_tool_approved(tool.name, call_id) is not None:
            raise LookupError("the review of this call is closed")
        return tool.needs_approval(args)

    if variation == "spent-condition":
        return until_decided
    if variation == "plain-condition" and tool.condition:
        return plain
    return by_the_rule if tool.condition or variation == "callable" else tool.gated


def build(setup: Setup) -> Recipe:
    return NeedsApproval(setup)
