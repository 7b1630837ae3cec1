"""An agent that answers in JSON, and allows requests only where it is run. Its tool is MCP's."""

import sys

from fastmcp.client.transports import StdioTransport
from pydantic import BaseModel
from pydantic_ai import Agent, RunContext
from pydantic_ai.mcp import MCPToolset


class Summary(BaseModel):
    text: str
    urgent: bool


def greeting(ctx: RunContext[dict]) -> str:
    return f"You file the expenses of {ctx.deps['user']}."


def clerk() -> Agent:
    transport = StdioTransport(sys.executable, ["-S", "expenses_server.py"], keep_alive=False)
    server = MCPToolset(transport, init_timeout=60).approval_required()
    return Agent(
        "openai-chat:gpt-4.1", instructions=greeting, toolsets=[server], output_type=Summary
    )
