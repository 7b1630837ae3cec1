"""What `needs_approval` needs so that an answer runs only its own call, and only once.

Give every agent `model=FreshCallIds(model)`. Run a new message, or cancel, inside
`async with dropped(file)`. Answer and resume inside `async with claimed(...) as state`.
"""

import asyncio
import fcntl
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from uuid import uuid4

from agents import Model, ModelResponse, RunState

Saved = RunState[Any, Any]


class NotOpen(Exception):
    """The request has been answered or replaced, or never existed."""


class FreshCallIds(Model):
    """The SDK tells requests and results apart by the model's call ids, so make each unique.

    This is for a history that you keep; one that the provider keeps has the old ids.
    """

    def __init__(self, model: Model) -> None:
        self.model = model

    async def get_response(self, *args: Any, **kwargs: Any) -> ModelResponse:
        response = await self.model.get_response(*args, **kwargs)
        self.rename(response.output)
        return response

    async def stream_response(self, *args: Any, **kwargs: Any) -> AsyncIterator[Any]:
        async for event in self.model.stream_response(*args, **kwargs):
            if event.type == "response.completed":
                self.rename(event.response.output)
            yield event

    def rename(self, output: Iterable[Any]) -> None:
        for item in output:
            if item.type == "function_call":
                item.call_id = f"call_{uuid4().hex}"


@asynccontextmanager
async def locked(file: Path, requests: Collection[str] = ()) -> AsyncIterator[None]:
    """One run of a thread at a time. Workers on several machines need their database's lock."""
    with file.with_suffix(".lock").open("a+") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            # A second click is turned away at once. An answer to another request waits its turn.
            if set(requests) & set(Path(lock.name).read_text().split()):
                raise NotOpen("that request is being answered already") from None
            await asyncio.to_thread(fcntl.flock, lock, fcntl.LOCK_EX)
        Path(lock.name).write_text(" ".join(requests))
        yield


@asynccontextmanager
async def dropped(file: Path) -> AsyncIterator[None]:
    async with locked(file):
        file.unlink(missing_ok=True)
        yield


@asynccontextmanager
async def claimed(
    file: Path,
    requests: Collection[str],
    load: Callable[[], Awaitable[Saved]],
    open_in: Callable[[Saved], Iterable[str]],
) -> AsyncIterator[Saved]:
    """Take the state out of `file`, if the ids in `requests` are among those `open_in` it."""
    async with locked(file, requests):
        if not file.exists() or not set(requests) <= set(open_in(state := await load())):
            raise NotOpen("that request is not open")
        # If the process dies after a tool has run, no state from before may be left to resume.
        file.unlink()
        try:
            yield state
        except Exception:
            # The SDK has marked in the state what ran, so a failed run can go on from there.
            file.with_suffix(".draft").write_text(state.to_string())
            file.with_suffix(".draft").replace(file)
            raise
