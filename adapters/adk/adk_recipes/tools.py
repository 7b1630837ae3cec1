"""An app's tools as ADK tools, with no gate of their own."""

from collections.abc import Callable
from typing import Any

from google.adk.tools import mcp_tool
from google.adk.tools.function_tool import FunctionTool
from google.adk.tools.tool_context import ToolContext

from hitlbench_shim import Args, Tool, ToolFailed, Unsupported, World


async def work(world: World, tool: Tool, args: Args, context: ToolContext) -> dict[str, Any]:
    """A tool's body. It reports a failure in its result, as ADK's docs advise."""
    try:
        return {"result": await world.acall(tool.name, args, key=context.function_call_id)}
    except ToolFailed as failure:
        return {"error": str(failure)}


def tool_function(world: World, tool: Tool) -> Callable[..., Any]:
    async def body(tool_context: ToolContext, **args: Any) -> dict[str, Any]:
        if tool.midway:
            await world.aprepare(tool.name, args)
        return await work(world, tool, args, tool_context)

    return tool.as_function(body, tool_context=ToolContext)


def toolset_options(world: World, tool: Tool) -> dict[str, Any]:
    """The arguments of an `McpToolset` that offers this one tool."""
    if not hasattr(mcp_tool, "McpToolset"):
        raise Unsupported("this release has no McpToolset")
    server = mcp_tool.StreamableHTTPConnectionParams(url=world.mcp_url, timeout=60)
    return {"connection_params": server, "tool_filter": [tool.name]}


def plain_tool(world: World, tool: Tool) -> Any:
    if not tool.mcp:
        return FunctionTool(tool_function(world, tool))
    options = toolset_options(world, tool)
    return mcp_tool.McpToolset(**options)
