"""`needs_approval` with every remedy wired in.

Pass each agent through `safe_agent`, and each tool through `safe_tool`. Send a new message,
or cancel, through `replace_run`. Answer, or continue after a failure or a crash, through `resume`.
"""

from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from typing import Any

from agents import Agent, Model

from ..remedies.fresh_call_ids import FreshCallIds
from ..remedies.run_once import resuming_from, run_once
from ..remedies.save_progress import refuse_unless_open, save_progress
from ..remedies.thread_lock import thread_lock
from .needs_approval import State, record_answer


def safe_agent(agent: Agent[Any]) -> Agent[Any]:
    """Every agent goes through here, with a `Model` and not a model's name."""
    assert isinstance(agent.model, Model)
    agent.model = FreshCallIds(agent.model)
    return agent


def safe_tool(tool: Any, idempotent: bool = False) -> Any:
    """Every function tool and MCP server goes through here."""
    run_once(tool, idempotent)
    return tool


async def replace_run(file: Path, run: Callable[[], Awaitable[Any]]) -> Any:
    """Drops the paused run. `run` sends a new message with `run_and_save`."""
    async with thread_lock(file):
        file.unlink(missing_ok=True)
        return await run()


async def resume(
    file: Path,
    answers: Mapping[str, dict[str, Any]],
    load: Callable[[], Awaitable[State]],
    run: Callable[[State], Awaitable[Any]],
) -> Any:
    """`answers` has the keywords of `record_answer` by call id. `load` and `run` call
    `load_state` and `run_and_save`."""
    with resuming_from(file):
        async with thread_lock(file, answers):
            state = await load()
            refuse_unless_open(state, file, answers)
            for item in state.get_interruptions():
                if answer := answers.get(item.call_id or ""):
                    record_answer(state, item, **answer)
            with save_progress(state, file, answers):
                return await run(state)
