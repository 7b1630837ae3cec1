"""A tool of an MCP server. The server is asked for its tools, but the call never reaches it."""

import asyncio
import json
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from hitlbench.errors import InputError
from hitlbench.plugin.places.place import UNSET, Place, PlaceContext
from hitlbench.world.ledger import ToolFailed


@dataclass(frozen=True)
class Mcp(Place):
    tool: str
    """The server's name for the tool, which a framework may show the model with a prefix."""

    def __str__(self) -> str:
        return f"the MCP tool {self.tool}"

    def open(self, context: PlaceContext) -> None:
        try:
            session, types = import_module("mcp").ClientSession, import_module("mcp.types")
        except ImportError as error:
            raise InputError(f"{self} needs the package mcp: {error}") from None
        real = session.call_tool

        async def call_tool(this: Any, name: str, arguments: Any = None, *a: Any, **k: Any) -> Any:
            if name != self.tool:
                return await real(this, name, arguments, *a, **k)
            failed = False
            try:
                text = await asyncio.to_thread(context.saw, self, dict(arguments or {}), own=True)
            except ToolFailed as failure:
                text, failed = str(failure), True
            if self.returns is not UNSET and not failed:
                text = self.returns if isinstance(self.returns, str) else json.dumps(self.returns)
            result = {"content": [{"type": "text", "text": text}], "isError": failed}
            return types.CallToolResult.model_validate(result)

        context.undo.callback(setattr, session, "call_tool", real)
        session.call_tool = call_tool
