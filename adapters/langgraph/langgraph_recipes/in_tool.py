"""The glue that both recipes with `interrupt()` inside the tool share."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool

from hitlbench_shim import Args, Request, Tool

from .assembly import Parts
from .payloads import HandWritten
from .tools import as_tool

PAYLOADS = HandWritten(
    show=lambda name, value: Request(name, value["tool"], value["args"], value["agent"]),
    answer=lambda given, _: {"action": given.kind, "args": given.args, "reason": given.reason},
)


def gated_tools(
    parts: Parts,
    call_with_approval: Callable[..., Any],
    run_once: Callable[..., Any],
    around: Callable[[str, Args], AbstractContextManager[None]] = lambda *_: nullcontext(),
) -> list[BaseTool]:
    """The agent's tools, with the gate's two functions in the body of each gated one."""
    world = parts.setup.world

    def call(spec: Tool, args: Args, run: Callable[[Args], Any]) -> Any:
        if not spec.needs_approval(args):
            return run(args)
        return call_with_approval(parts.agent.name, spec.name, args, run)

    def own(spec: Tool) -> BaseTool:
        def body(args: Args, call_id: str) -> Any:
            with around(spec.name, args):
                if spec.midway:
                    run_once(lambda args: world.prepare(spec.name, args), args)
                return call(spec, args, lambda final: world.call(spec.name, final, key=call_id))

        return as_tool(spec, body)

    def hosted(spec: Tool, tool: BaseTool) -> BaseTool:
        """An MCP tool's body is not ours, so the interrupt goes in a tool that wraps it."""

        async def body(**args: Any) -> Any:
            result = call(spec, args, tool.ainvoke)
            return result if isinstance(result, str) else await result

        return StructuredTool.from_function(
            None, body, tool.name, tool.description, args_schema=tool.args_schema
        )

    tools = {tool.name: tool for tool in parts.tools}
    for spec in parts.agent.tools:
        if spec.gated:
            tools[spec.name] = hosted(spec, tools[spec.name]) if spec.mcp else own(spec)
    return list(tools.values())
