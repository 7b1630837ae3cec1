"""An agent on Chat Completions that offers standing approvals for an MCP server's tool."""

import os
import sys

from agent_framework import Agent, MCPStdioTool, ToolApprovalMiddleware
from agent_framework.openai import OpenAIChatCompletionClient

assert os.environ["ENABLE_INSTRUMENTATION"] == "false", "the guard left telemetry on"

server = MCPStdioTool(
    "expenses",
    sys.executable,
    args=["-S", "expenses_server.py"],
    approval_mode="always_require",
    load_prompts=False,
)
clerk = Agent(
    client=OpenAIChatCompletionClient("gpt-4.1"),
    tools=[server],
    middleware=[ToolApprovalMiddleware()],
)
