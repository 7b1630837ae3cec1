"""Lets one run at a time use a thread, so that two approvals cannot both run a call.

    agent = one_run_at_a_time(LangGraphAgent, folder)(name="agent", graph=graph)

All workers must share `folder`. Workers on several machines need their database's lock instead.
"""

import fcntl
from collections.abc import AsyncIterator
from hashlib import sha256
from pathlib import Path
from typing import Any

from ag_ui.core import RunAgentInput, RunErrorEvent


def one_run_at_a_time(kind: Any, folder: Path) -> Any:
    class OneRunAtATime(kind):  # type: ignore[misc]
        async def run(self, input: RunAgentInput) -> AsyncIterator[Any]:
            with (folder / f"{sha256(input.thread_id.encode()).hexdigest()}.lock").open(
                "w"
            ) as lock:
                try:
                    # The lock ends with its process, so a crash does not leave the thread locked.
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    yield RunErrorEvent(message="this thread is already running")
                    return
                async for event in super().run(input):
                    yield event

    return OneRunAtATime
