"""Puts the confirmation gate on an app's tools, in each of the recipe's variations."""

import inspect
from typing import Any

from google.adk.tools import mcp_tool
from google.adk.tools.base_tool import BaseTool
from google.adk.tools.function_tool import FunctionTool
from google.adk.tools.tool_context import ToolContext
from google.genai import types

from hitlbench_shim import Args, Recipe, Setup, Tool, Unsupported, World

from .agents import build_agents, resumable
from .driver import ConfirmationDriver
from .gates.confirmation import ask_midway, gated, gated_server
from .stores import session_service
from .tools import plain_tool, tool_function, toolset_options, work


def confirmed_tool(world: World, tool: Tool) -> Any:
    if tool.midway:
        return midway_tool(world, tool)
    if not (tool.gated or tool.condition):
        return plain_tool(world, tool)
    when = (lambda **args: tool.needs_approval(args)) if tool.condition else True
    if not tool.mcp:
        return gated(tool_function(world, tool), when)
    options = toolset_options(world, tool)
    if "require_confirmation" not in inspect.signature(mcp_tool.McpToolset).parameters:
        raise Unsupported("in this release an McpToolset cannot require confirmation")
    return gated_server(when, **options)


def midway_tool(world: World, tool: Tool) -> FunctionTool:
    async def body(tool_context: ToolContext, **args: Any) -> dict[str, Any]:
        if tool_context.tool_confirmation is None:
            await world.aprepare(tool.name, args)
        stop = ask_midway(tool_context, f"Go on with {tool.name}?")
        return stop or await work(world, tool, args, tool_context)

    return FunctionTool(tool.as_function(body, tool_context=ToolContext))


class CustomTool(BaseTool):
    """A tool class that says when it needs confirmation, and leaves the verdict to ADK."""

    def __init__(self, world: World, tool: Tool) -> None:
        if not hasattr(BaseTool, "check_require_confirmation"):
            raise Unsupported("in this release a BaseTool cannot say that it needs confirmation")
        super().__init__(name=tool.name, description=tool.description)
        self._world = world
        self._tool = tool

    def _get_declaration(self) -> types.FunctionDeclaration:
        return types.FunctionDeclaration(
            name=self.name,
            description=self.description,
            parameters_json_schema=self._tool.parameters,
        )

    async def check_require_confirmation(self, args: Args, tool_context: ToolContext) -> bool:
        return self._tool.needs_approval(args)

    async def run_async(self, *, args: Args, tool_context: ToolContext) -> Any:
        # Releases that do not ask on the tool's behalf need the tool to raise the request.
        if self._tool.needs_approval(args) and tool_context.tool_confirmation is None:
            return ask_midway(tool_context, f"Run {self.name}?")
        return await work(self._world, self._tool, args, tool_context)


def build(
    setup: Setup, driver: type[ConfirmationDriver] = ConfirmationDriver, **options: Any
) -> Recipe:
    make = CustomTool if setup.variation == "custom-tool" else confirmed_tool
    root = build_agents(setup, lambda agent: [make(setup.world, tool) for tool in agent.tools])
    return driver(
        resumable(root) if setup.variation == "resumable" else root,
        setup.store.directory,
        sessions=session_service(setup.store),
        stream=setup.stream,
        stops_reading=setup.variation == "stops-reading",
        **options,
    )
