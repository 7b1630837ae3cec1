"""Builds an app on the gate in `gates/wrapped_tool.py`, and serves the protocol for it."""

import json
from functools import partial
from typing import Any

from agents import Agent, FunctionTool, RunContextWrapper, Runner, function_tool

from hitlbench_shim import BlockingRecipe, Recipe, Setup, Tool

from .gates.wrapped_tool import Answer, ask_first
from .stores import conversations_in
from .team import Team, as_function, fits_strict_mode, parsed


class WrappedTool(BlockingRecipe):
    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.setup = setup
        self.team = Team(setup)
        self.conversations = conversations_in(setup.store, pooled=False)

    async def open(self) -> None:
        await self.conversations.open()
        for agent, spec in self.team.members:
            tools = [self.local_tool(tool) for tool in spec.tools if not tool.mcp]
            if hosted := [tool for tool in spec.tools if tool.mcp]:
                tools += await self.hosted_tools(agent, hosted)
            for tool in tools:
                gated = self.setup.app.tools[tool.name].gated
                ask = partial(self.ask_if_needed, agent.name)
                agent.tools.append(ask_first(tool, ask) if gated else tool)

    async def close(self) -> None:
        await self.team.close()
        await self.conversations.close()

    async def run(self, thread: str, text: str) -> str:
        options: dict[str, Any] = self.conversations.options(thread) | {
            "context": {"user": "approver"}
        }
        if not self.setup.stream:
            return str((await Runner.run(self.team.root, text, **options)).final_output)
        result = Runner.run_streamed(self.team.root, text, **options)
        async for _ in result.stream_events():
            pass
        return str(result.final_output)

    async def ask_if_needed(self, agent: str, tool: str, arguments: str) -> Answer:
        rule, args = self.setup.app.tools[tool], parsed(arguments)
        if isinstance(args, dict):
            if not rule.needs_approval(args):
                return Answer(approved=True)
            if rule.midway:
                await self.setup.world.aprepare(tool, args)
        decision = await self.ask(tool, args, agent)
        if decision.kind == "edit":
            return Answer(approved=True, edited=json.dumps(decision.args))
        return Answer(approved=decision.kind == "approve", reason=decision.reason)

    def local_tool(self, tool: Tool) -> FunctionTool:
        function = as_function(tool, self.setup.world)
        return function_tool(function, strict_mode=fits_strict_mode(tool))

    async def hosted_tools(self, agent: Agent[Any], tools: list[Tool]) -> list[FunctionTool]:
        """An agent keeps its MCP tools to itself, so fetch them in order to wrap them."""
        lister = agent.clone(mcp_servers=[await self.team.connect(tools)])
        found = await lister.get_mcp_tools(RunContextWrapper(None))
        return [tool for tool in found if isinstance(tool, FunctionTool)]


def build(setup: Setup) -> Recipe:
    return WrappedTool(setup)
