"""Lets one run at a time use a thread, so that two approvals cannot both run a call.

Take the lock round every run, resume and `update_state`:

    with thread_lock(folder, config):
        agent.invoke(Command(resume=answers), config)

All workers must share `folder`. Workers on several machines need their database's lock instead.
"""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from langchain_core.runnables import RunnableConfig


class ThreadBusy(Exception):
    """Nothing was run or saved."""


@contextmanager
def thread_lock(folder: Path, config: RunnableConfig) -> Iterator[None]:
    name = sha256(str(config["configurable"]["thread_id"]).encode()).hexdigest()
    with (folder / f"{name}.lock").open("w") as lock:
        try:
            # The lock ends with its process, so a crash does not leave the thread locked.
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ThreadBusy("this thread is already running") from None
        yield
