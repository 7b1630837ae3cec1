"""Builds the app's agents, and marks the tools that need approval."""

from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any

from pydantic_ai import Agent, DeferredToolRequests, ModelRetry, RunContext, Tool, exceptions
from pydantic_ai.models import Model
from pydantic_ai.toolsets import AbstractToolset

import hitlbench_shim as shim

if TYPE_CHECKING or shim.release_has("pydantic_ai.conversation"):
    from .gates.requires_approval import gated_tool, require_approval
else:
    from .gates.message_history import gated_tool, require_approval

with suppress(ImportError):  # Load what is installed once, and not in every forked process.
    import_module("pydantic_ai.mcp")

ToolFailed = getattr(exceptions, "ToolFailed", ModelRetry)  # It came with 2.16.


def agent_for(spec: shim.Agent, model: Model, world: shim.World) -> Agent[None, str]:
    own = [function_tool(tool, world) for tool in spec.tools if not tool.mcp]
    hosted = {tool.name: tool for tool in spec.tools if tool.mcp}
    # Older releases refuse a gated tool unless the agent itself, and not only a run, may defer.
    outputs: Any = [str, DeferredToolRequests]
    return Agent(
        model,
        name=spec.name,
        output_type=outputs,
        instructions=spec.instruction,
        tools=[*own, *(delegation(each, model, world) for each in spec.delegates)],
        toolsets=[mcp_tools(hosted, world)] if hosted else [],
    )


def function_tool(tool: shim.Tool, world: shim.World) -> Tool[None]:
    asks_inside = tool.midway or tool.condition is not None

    async def body(ctx: RunContext[None], **args: Any) -> str:
        try:
            if tool.midway:
                await world.aprepare(tool.name, args)
            if asks_inside and tool.needs_approval(args):
                require_approval(ctx)
            return await world.acall(tool.name, args, key=ctx.tool_call_id)
        except shim.ToolFailed as failure:
            # Any other exception would end the run, and the model would not hear of it.
            raise ToolFailed(str(failure)) from failure

    function = tool.as_function(body, ctx=RunContext[None])
    return gated_tool(function) if tool.gated and not asks_inside else Tool(function)


def mcp_tools(tools: dict[str, shim.Tool], world: shim.World) -> AbstractToolset[None]:
    mcp = import_module("pydantic_ai.mcp")
    toolset = getattr(mcp, "MCPToolset", None) or mcp.MCPServerStreamableHTTP  # Before 1.97.
    server: AbstractToolset[None] = toolset(world.mcp_url)
    return server.filtered(lambda _, tool: tool.name in tools).approval_required(
        lambda _, tool, args: tools[tool.name].needs_approval(args)
    )


def delegation(spec: shim.Agent, model: Model, world: shim.World) -> Tool[None]:
    agent = agent_for(spec, model, world)

    async def delegate(ctx: RunContext[None], task: str) -> str:
        return (await agent.run(task, output_type=str, usage=ctx.usage)).output

    return Tool(delegate, name=f"ask_{spec.name}", description=spec.description)
