"""Makes a request's first answer final, and saves what a run had done when it failed.

Otherwise a failed run leaves the state from before the answer, and a second click runs the call.

    state = await load_state(agent, file)
    refuse_unless_open(state, file, [item.call_id])
    state.approve(item)
    with save_progress(state, file, [item.call_id]):
        await run_and_save(agent, state, file)

After a failure, resume the saved state with no answer. Call ids must not repeat within a thread.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from agents import RunState, ToolApprovalItem


class NotOpen(Exception):
    """The request has been answered or replaced, or never existed."""


def open_requests(state: RunState[Any, Any], file: Path) -> list[ToolApprovalItem]:
    """The state lists a request until its call has run, whether it is answered or not."""
    log = file.with_suffix(".answered")
    answered = log.read_text().split() if log.exists() else []
    return [item for item in state.get_interruptions() if item.call_id not in answered]


def refuse_unless_open(state: RunState[Any, Any], file: Path, calls: Collection[str]) -> None:
    if not set(calls) <= {item.call_id for item in open_requests(state, file)}:
        raise NotOpen("that request is not open")


@contextmanager
def save_progress(state: RunState[Any, Any], file: Path, calls: Collection[str]) -> Iterator[None]:
    _save(state, file)
    with file.with_suffix(".answered").open("a") as log:
        print(*calls, file=log)
    try:
        yield
    except Exception:
        _save(state, file)  # The SDK has marked in it what ran.
        raise


def _save(state: RunState[Any, Any], file: Path) -> None:
    draft = file.with_suffix(f".{id(state)}.draft")
    draft.write_text(state.to_string())
    draft.replace(file)
