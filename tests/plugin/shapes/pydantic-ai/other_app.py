"""An agent that answers in JSON, and allows requests only where it is run. Its tool is MCP's."""

import os
import sys

from fastmcp.client.transports import StdioTransport
from pydantic import BaseModel
from pydantic_ai import Agent, RunContext
from pydantic_ai.mcp import MCPToolset

assert os.environ["PYDANTIC_AI_NO_VERSION_CHECK"] == "1", "the guard left telemetry on"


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
