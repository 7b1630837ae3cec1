"""`can_use_tool` asks the human about each call that no allow rule and no hook has let through.

Give the options to a `ClaudeSDKClient`. Its run waits for as long as the callback does.
"""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from claude_agent_sdk import (
    ClaudeAgentOptions,
    HookContext,
    HookInput,
    HookJSONOutput,
    HookMatcher,
    PermissionResult,
    PermissionResultAllow,
    PermissionResultDeny,
    ToolPermissionContext,
)
from claude_agent_sdk.types import CanUseTool

Input = dict[str, Any]


@dataclass
class Answer:
    choice: str
    """Either "yes" or "always". Anything else is a no."""
    edited: Input | None = None
    reason: str | None = None


Ask = Callable[[str, Input], Awaitable[Answer]]


def asking(ask: Ask) -> CanUseTool:
    async def can_use_tool(
        tool: str, args: Input, context: ToolPermissionContext
    ) -> PermissionResult:
        answer = await ask(tool, args)
        if answer.choice == "yes":
            return PermissionResultAllow(updated_input=answer.edited)
        if answer.choice == "always":
            rules = [replace(each, destination="session") for each in context.suggestions]
            return PermissionResultAllow(updated_permissions=rules)
        return PermissionResultDeny(message=answer.reason or "The user rejected this call.")

    return can_use_tool


def allowed_unless(tool: str, needs_approval: Callable[[Input], bool]) -> HookMatcher:
    async def hook(event: HookInput, call_id: str | None, context: HookContext) -> HookJSONOutput:
        if event["hook_event_name"] != "PreToolUse" or needs_approval(event["tool_input"]):
            return {}
        return {
            "hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}
        }

    return HookMatcher(matcher=tool, hooks=[hook])


def gated(
    options: ClaudeAgentOptions,
    free: list[str],
    conditions: Mapping[str, Callable[[Input], bool]],
    ask: Ask,
) -> ClaudeAgentOptions:
    """Asks about each tool that is not `free`; about one with a condition, only if that is true."""
    return replace(
        options,
        permission_mode="default",
        allowed_tools=free,
        hooks={"PreToolUse": [allowed_unless(*each) for each in conditions.items()]},
        can_use_tool=asking(ask),
    )
