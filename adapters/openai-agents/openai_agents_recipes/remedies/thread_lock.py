"""Lets one run at a time use a thread, so that two approvals cannot both resume its state.

Take the lock before the state is loaded, and hold it until the next is saved:

    async with thread_lock(file, ids_of_the_answered_calls):
        state = await load_state(agent, file)
        ...
        await run_and_save(agent, state, file)

A new message takes it too, with no ids. All workers must share the folder of `file`. Workers on
several machines need their database's lock instead.
"""

import asyncio
import fcntl
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from pathlib import Path


class BeingAnswered(Exception):
    """Nothing was run or saved."""


@asynccontextmanager
async def thread_lock(file: Path, calls: Collection[str] = ()) -> AsyncIterator[None]:
    path = file.with_suffix(".lock")
    with path.open("a") as lock:
        try:
            # The lock ends with its process, so a crash does not leave the thread locked.
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            # A second click is turned away at once. An answer to another request waits its turn.
            if set(calls) & set(path.read_text().split()):
                raise BeingAnswered("that request is being answered already") from None
            await asyncio.to_thread(fcntl.flock, lock, fcntl.LOCK_EX)
        path.write_text(" ".join(calls))
        yield
