# /// script
# requires-python = ">=3.10,<3.14"
# dependencies = ["crewai==1.15.44"]
# ///
"""An MCP call that a hook approved with an empty list reaches its server without that list."""

import os
import sys
import tempfile
from pathlib import Path
from typing import Any

storage = tempfile.TemporaryDirectory()
os.environ.update(CREWAI_STORAGE_DIR=storage.name, CREWAI_TRACING_ENABLED="false")
os.environ.update(CREWAI_DISABLE_TELEMETRY="true", CREWAI_DISABLE_VERSION_CHECK="true")

from crewai import Agent, BaseLLM, Crew, Task  # noqa: E402
from crewai.hooks import InterceptionPoint, ToolCallHookContext, on  # noqa: E402
from crewai.mcp import MCPServerStdio  # noqa: E402

SERVER = """
import pathlib, sys
from mcp.server.fastmcp import FastMCP

server = FastMCP("files")

@server.tool()
def share(groups: list[str] = ["everyone"]) -> str:
    pathlib.Path(sys.argv[1]).write_text(str(groups))
    return "shared"

server.run()
"""
shown: list[str] = []


class ScriptedModel(BaseLLM):
    def supports_function_calling(self) -> bool:
        return True

    def call(self, messages: Any, tools: Any = None, *args: Any, **kwargs: Any) -> Any:
        if any(message["role"] == "tool" for message in messages):
            return "Done."
        name = tools[0]["function"]["name"]
        return [{"id": "1", "function": {"name": name, "arguments": '{"groups": []}'}}]


@on(InterceptionPoint.PRE_TOOL_CALL)
def approve(ctx: ToolCallHookContext) -> None:
    shown.append(str(ctx.tool_input["groups"]))


def main() -> int:
    record = Path(storage.name, "shared-with")
    server = MCPServerStdio(command=sys.executable, args=["-c", SERVER, str(record)])
    model = ScriptedModel(model="scripted")
    clerk = Agent(role="Clerk", goal="Share", backstory="Careful.", mcps=[server], llm=model)
    task = Task(description="Share the file with nobody.", expected_output="A note", agent=clerk)
    Crew(agents=[clerk], tasks=[task]).kickoff()

    (approved,), ran = shown, record.read_text()
    print(f"approved: groups={approved}\nran: groups={ran}")
    print("OK: it ran as approved" if ran == approved else "FAULT: it ran with other arguments")
    return int(ran != approved)


if __name__ == "__main__":
    sys.exit(main())
