"""Builds the app's agents, each with a `HumanInTheLoop` that lets its free tools through."""

import inspect
from typing import Any

from strands import Agent, ToolContext, tool
from strands.models import Model
from strands.session import SnapshotSessionManager
from strands.tools.mcp import MCPClient
from strands.types.tools import AgentTool
from strands.vended_interventions.hitl import HumanInTheLoop

import hitlbench_shim as shim

from .gates.human_in_the_loop import approval, approved_midway


class Team:
    def __init__(self, app: shim.App, model: Model, world: shim.World) -> None:
        self.model = model
        self.tools = {t.name: function_tool(t, world) for t in app.tools.values() if not t.mcp}
        self.server: MCPClient | None = None
        if any(t.mcp for t in app.tools.values()):
            if "url" not in inspect.signature(MCPClient).parameters:
                raise shim.Unsupported("an MCPClient takes a URL from 1.53 on")
            self.server = MCPClient(url=world.mcp_url).start()
            self.tools = {t.tool_name: t for t in self.server.list_tools_sync()} | self.tools

    def close(self) -> None:
        if self.server:
            self.server.stop(None, None, None)

    def agent(self, spec: shim.Agent, session: SnapshotSessionManager | None = None) -> Agent:
        return Agent(
            # Without a model, an agent goes to Amazon Bedrock.
            model=self.model,
            name=spec.name,
            description=spec.description,
            system_prompt=spec.instruction,
            tools=[
                *(self.tools[each.name] for each in spec.tools),
                *(self.agent(each).as_tool() for each in spec.delegates),
            ],
            interventions=[gate(spec)],
            session_manager=session,
            callback_handler=None,
            retry_strategy=None,
        )


def gate(spec: shim.Agent) -> HumanInTheLoop:
    free = [each.name for each in spec.tools if each.midway or not each.gated]
    conditions = {each.name: each.needs_approval for each in spec.tools if each.condition}
    return approval([*free, *(each.name for each in spec.delegates)], conditions)


def function_tool(spec: shim.Tool, world: shim.World) -> AgentTool:
    async def body(tool_context: ToolContext, **args: Any) -> str:
        if spec.midway:
            await world.aprepare(spec.name, args)
            if not approved_midway(tool_context, spec.name, args):
                return "The call was rejected."
        return await world.acall(spec.name, args, key=tool_context.tool_use["toolUseId"])

    return tool(context=True)(spec.as_function(body, tool_context=ToolContext))
