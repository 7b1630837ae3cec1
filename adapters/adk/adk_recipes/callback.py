"""Puts the callback gate on an app's agents, and lets it ask the harness's human."""

from dataclasses import asdict
from typing import Any

from google.adk.tools.function_tool import FunctionTool
from google.adk.tools.tool_context import ToolContext

from hitlbench_shim import Args, BlockingRecipe, Recipe, Setup, Tool

from .agents import build_agents, resumable
from .conversations import Conversations
from .gates.callback import Approval
from .stores import session_service
from .tools import plain_tool, work


class CallbackDriver(BlockingRecipe):
    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self._setup = setup
        self._approval = Approval(self._needs_approval, self._answer)
        root = build_agents(
            setup,
            lambda agent: [self._tool(tool) for tool in agent.tools],
            before_tool_callback=self._approval.before_tool,
        )
        self._conversations = Conversations(
            resumable(root), session_service(setup.store, pooled=False), setup.stream
        )

    async def run(self, thread: str, text: str) -> str:
        return await self._conversations.say(thread, text)

    async def rerun(self, thread: str) -> str:
        return await self._conversations.resume(thread)

    async def close(self) -> None:
        await self._conversations.close()

    def _needs_approval(self, name: str, args: Args) -> bool:
        tool = self._setup.app.tools.get(name)
        return tool is not None and not tool.midway and tool.needs_approval(args)

    async def _answer(self, tool: str, args: Args, agent: str) -> dict[str, Any]:
        return asdict(await self.ask(tool, args, agent))

    def _tool(self, tool: Tool) -> Any:
        world = self._setup.world
        if not tool.midway:
            return plain_tool(world, tool)

        async def body(tool_context: ToolContext, **args: Any) -> dict[str, Any]:
            await world.aprepare(tool.name, args)
            refusal = await self._approval.refusal(tool.name, args, tool_context)
            return refusal or await work(world, tool, args, tool_context)

        return FunctionTool(tool.as_function(body, tool_context=ToolContext))


def build(setup: Setup) -> Recipe:
    return CallbackDriver(setup)
