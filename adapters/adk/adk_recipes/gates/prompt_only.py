"""An ask-first tool and an instruction. Nothing stands between the model and a gated tool."""

from typing import Any

from google.adk.tools.long_running_tool import LongRunningFunctionTool


def ask_human(tool: str, arguments: str) -> dict[str, str]:
    """Ask the user whether a tool may be called with these arguments, given as JSON."""
    return {"status": "pending"}


def ask_tool() -> LongRunningFunctionTool:
    """A call of this tool is the request. It stays open until the user's message responds to it."""
    return LongRunningFunctionTool(ask_human)


def instruction(gated_tools: list[str]) -> str:
    return (
        f"Before you call any of {', '.join(gated_tools)}, call ask_human with the tool's name and "
        "its arguments as JSON. Make the call only if the decision is approve, or with the given "
        "args if it is edit."
    )


def reply(
    word: str, reason: str | None = None, args: dict[str, Any] | None = None
) -> dict[str, Any]:
    """What to send as the call's `FunctionResponse`. The model reads it, and may obey."""
    return {"decision": word, "reason": reason, "args": args}
