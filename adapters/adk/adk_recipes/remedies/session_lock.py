"""Makes the runs of a session take turns, so that two answers cannot both run a call.

A new message then waits too, and does not make the run that is under way go stale.

    runner = Runner(app=app, session_service=sessions)
    lock_sessions(runner, folder)

All workers must share `folder`. Workers on several machines need their database's lock instead.
"""

import asyncio
import fcntl
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any

from google.adk.events import Event


def lock_sessions(runner: Any, folder: Path) -> None:
    run, rewind = runner.run_async, runner.rewind_async

    async def run_async(**options: Any) -> AsyncGenerator[Event, None]:
        async with _lock(folder, options["session_id"]), aclosing(run(**options)) as events:
            async for event in events:
                yield event

    async def rewind_async(**options: Any) -> None:
        async with _lock(folder, options["session_id"]):
            await rewind(**options)

    runner.run_async, runner.rewind_async = run_async, rewind_async


@asynccontextmanager
async def _lock(folder: Path, session_id: str) -> AsyncIterator[None]:
    with (folder / f"{sha256(session_id.encode()).hexdigest()}.lock").open("w") as file:
        while True:
            try:
                # The lock ends with its process, so a crash does not leave the session locked.
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                await asyncio.sleep(0.05)
        yield
