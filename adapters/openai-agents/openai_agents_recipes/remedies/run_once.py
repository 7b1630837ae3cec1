"""Keeps a call from running a second time when a saved state is resumed after a crash.

Each start and result is recorded beside the state's `file`. A second start gets the recorded
result, or else the model is told that the outcome is unknown.

    run_once(send_email)  # Every function tool and MCP server, but no agent that is a tool.
    with resuming_from(file):
        await run_and_save(agent, state, file)

Pass `idempotent=True` for a tool that gives its service `tool_call_id` as an idempotency key: it
is called again with the same id, and takes effect exactly once. Call ids must not repeat within a
thread, and `pre_approval_tool_input_guardrails` must stay off.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from hashlib import sha256
from pathlib import Path
from typing import Any

from agents import ToolGuardrailFunctionOutput, ToolInputGuardrail, ToolOutputGuardrail

UNKNOWN = "This call was interrupted, and its outcome is unknown. Check before you repeat it."
_state_file: ContextVar[Path | None] = ContextVar("state_file", default=None)


@contextmanager
def resuming_from(file: Path) -> Iterator[None]:
    token = _state_file.set(file)
    try:
        yield
    finally:
        _state_file.reset(token)


def run_once(tool: Any, idempotent: bool = False) -> None:
    def before(data: Any) -> ToolGuardrailFunctionOutput:
        if file := _state_file.get():
            if file.exists() and data.context.tool_call_id not in file.read_text():
                file.unlink()  # Resumed again, the model would make this call under a new id.
            if (record := _record(file, data)).exists() and not idempotent:
                return ToolGuardrailFunctionOutput.reject_content(record.read_text() or UNKNOWN)
            record.touch()
        return ToolGuardrailFunctionOutput.allow()

    def after(data: Any) -> ToolGuardrailFunctionOutput:
        if file := _state_file.get():
            _record(file, data).write_text(str(data.output), errors="replace")
        return ToolGuardrailFunctionOutput.allow()

    tool.tool_input_guardrails = [*(tool.tool_input_guardrails or []), ToolInputGuardrail(before)]
    tool.tool_output_guardrails = [*(tool.tool_output_guardrails or []), ToolOutputGuardrail(after)]


def _record(file: Path, data: Any) -> Path:
    return file.with_suffix(f".{sha256(data.context.tool_call_id.encode()).hexdigest()}.call")
