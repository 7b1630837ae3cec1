"""A lone agent with no database, on the Responses API, whose gated tool is an MCP server's."""

import os
import shlex
import sys

from agno.agent import Agent
from agno.models.openai import OpenAIResponses
from agno.tools.mcp import MCPTools

assert os.environ["AGNO_TELEMETRY"] == "false", "the guard left telemetry on"

server = MCPTools(
    shlex.join([sys.executable, "-S", "expenses_server.py"]),
    requires_confirmation_tools=["file_expense"],
    timeout_seconds=60,
)
clerk = Agent(model=OpenAIResponses(id="gpt-5-mini"), tools=[server], telemetry=True)
