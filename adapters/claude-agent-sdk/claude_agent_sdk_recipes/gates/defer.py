"""A `PreToolUse` hook defers a gated call. That ends the run, and the session keeps the call.

The result's `deferred_tool_use` is the request. Once it is answered, resume the session with no
message and with the answer: the hook is asked about the same call again.
"""

from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import anyio
from claude_agent_sdk import (
    ClaudeAgentOptions,
    HookContext,
    HookInput,
    HookJSONOutput,
    HookMatcher,
    ResultMessage,
    query,
)
from claude_agent_sdk.types import PreToolUseHookSpecificOutput

Input = dict[str, Any]


@dataclass
class Answer:
    choice: str
    """Anything but "yes" is a no."""
    edited: Input | None = None
    reason: str | None = None


def gated(
    options: ClaudeAgentOptions,
    needs_approval: Callable[[str, Input], bool],
    answers: Mapping[str, Answer],
) -> ClaudeAgentOptions:
    """`answers` are by the id of the deferred call. There is no allow rule, so a call that the
    hook fails to decide is denied."""

    unused = dict(answers)

    async def hook(event: HookInput, call_id: str | None, context: HookContext) -> HookJSONOutput:
        assert event["hook_event_name"] == "PreToolUse"
        output: PreToolUseHookSpecificOutput = {"hookEventName": "PreToolUse"}
        if (answer := unused.pop(event["tool_use_id"], None)) is None:
            asks = needs_approval(event["tool_name"], event["tool_input"])
            output["permissionDecision"] = "defer" if asks else "allow"
        elif answer.choice == "yes":
            output["permissionDecision"] = "allow"
            if answer.edited is not None:
                output["updatedInput"] = answer.edited
        else:
            output["permissionDecision"] = "deny"
            output["permissionDecisionReason"] = answer.reason or "The user rejected this call."
        return {"hookSpecificOutput": output}

    hooks = [HookMatcher(hooks=[hook])]
    return replace(options, permission_mode="default", hooks={"PreToolUse": hooks})


async def run(options: ClaudeAgentOptions, text: str | None) -> ResultMessage | None:
    """With no text, a resumed session goes on from its deferred call, if it has one."""

    async def prompt() -> AsyncIterator[dict[str, Any]]:
        if text is not None:
            yield {"type": "user", "message": {"role": "user", "content": text}}

    result = None
    with anyio.CancelScope() as scope:
        async for message in query(prompt=prompt(), options=options):
            if isinstance(message, ResultMessage):
                result = message
                if text is None:
                    # A CLI does not always exit if another has written to its session meanwhile.
                    scope.deadline = anyio.current_time() + 5
    return result
