"""Options as an object, with the built-in tools, a callback on the console and a foreign CLI."""

from claude_agent_sdk import ClaudeAgentOptions, create_sdk_mcp_server, tool


@tool("delete_file", "Delete a file.", {"path": str})
async def delete_file(args: dict) -> dict:
    raise AssertionError("the guard let the tool run")


async def on_the_console(name, args, context):
    raise AssertionError("the guard did not replace the callback")


options = ClaudeAgentOptions(
    mcp_servers={"files": create_sdk_mcp_server("files", tools=[delete_file])},
    permission_mode="default",
    can_use_tool=on_the_console,
    cli_path="no-such-cli",
    env={"ANTHROPIC_API_KEY": "the app's own"},
)
