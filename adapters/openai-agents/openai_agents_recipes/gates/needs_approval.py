"""The SDK's own gate: `needs_approval` on a tool, and a serialised `RunState` while it waits.

agent = Agent(name="assistant", tools=[gated_tool(send_email)])
result = await run_and_save(agent, "Send the report.", file, session=session)
# Show result.interruptions to a human. Later, in any process:
state = await load_state(agent, file)
record_answer(state, state.get_interruptions()[0], approved=True)
result = await run_and_save(agent, state, file, session=session)
"""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from agents import (
    Agent,
    FunctionTool,
    RunContextWrapper,
    Runner,
    RunResult,
    RunResultStreaming,
    RunState,
    ToolApprovalItem,
    function_tool,
)

State = RunState[Any, Agent[Any]]
Condition = Callable[[RunContextWrapper[Any], dict[str, Any], str], Awaitable[bool]]


def gated_tool(
    function: Callable[..., Any], when: bool | Condition = True, *, strict_mode: bool = True
) -> FunctionTool:
    return function_tool(function, needs_approval=when, strict_mode=strict_mode)


async def run_and_save(
    agent: Agent[Any], start: str | State, file: Path, *, stream: bool = False, **options: Any
) -> RunResult | RunResultStreaming:
    """Run a user's message, or resume a state. If the run pauses, `file` holds its new state."""
    result: RunResult | RunResultStreaming
    if stream:
        result = Runner.run_streamed(agent, start, **options)
        async for _ in result.stream_events():
            pass
    else:
        result = await Runner.run(agent, start, **options)
    if result.interruptions:
        state = result.to_state()
        draft = file.with_suffix(f".{id(state)}.draft")
        draft.write_text(state.to_string())
        draft.replace(file)
    else:
        file.unlink(missing_ok=True)
    return result


async def load_state(agent: Agent[Any], file: Path, context: Any = None) -> State:
    return await RunState.from_string(agent, file.read_text(), context_override=context)


def record_answer(
    state: State,
    item: ToolApprovalItem,
    *,
    approved: bool,
    always: bool = False,
    reason: str | None = None,
) -> None:
    if approved:
        state.approve(item, always_approve=always)
    elif reason is None:
        state.reject(item)
    else:
        state.reject(item, rejection_message=reason)
