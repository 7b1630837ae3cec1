"""Finds the work that a recipe has left running: timers, threads and requests in flight."""

import asyncio
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import suppress
from types import FrameType

from .idle import IdleAwareLoop
from .threads import at_work, awaits_job, variables

_RECHECK_SECONDS = 0.002

_UPKEEP_SECONDS = 10.0
"""A library that waits this long or longer is keeping a connection alive, and not working."""


class Background:
    """Create it once the recipe is open. What keeps running from then on is a poller, and when a
    poller has work cannot be told."""

    def __init__(self, loop: IdleAwareLoop, world_port: int) -> None:
        self._loop = loop
        self._world_port = world_port
        self._pollers: set[object] = set()
        self._pollers = {owner for owner, _ in self._work()} - {None}

    async def busy(self) -> tuple[bool | None, str]:
        """Whether work is running, None if that cannot be told, and what it is."""
        await self._loop.without_ready_callbacks()
        work = dict(self._work())
        if own := sorted({what for owner, what in work.items() if owner not in self._pollers}):
            return True, ", ".join(own)
        return (None if work else False), ""

    async def wait(self, seconds: float) -> tuple[bool | None, str]:
        deadline = self._loop.time() + seconds
        while (state := await self.busy())[0] and self._loop.time() < deadline:
            await asyncio.sleep(_RECHECK_SECONDS)
        return state

    def _work(self) -> Iterator[tuple[object, str]]:
        """Each piece of work, with the thread or task that owns it."""
        loop = self._loop
        # Threads first: one that has ended has told the loop, which `has_news` then sees.
        for thread in at_work(self._is_the_recipes, _parked):
            yield thread, f"the thread {thread.name}"
        for timer, owner, upkeep in loop.timers():
            left = timer.when() - loop.time()
            if not (upkeep and left > _UPKEEP_SECONDS):
                yield owner or timer, f"a timer that is due in {left:.0f} s"
        if loop.has_news() or any(map(self._to_world, loop.sockets())):
            yield None, "a request in flight"

    def _is_the_recipes(self, thread: threading.Thread) -> bool:
        return not (thread in self._loop.earlier_threads or thread.name.startswith("hitlbench"))

    def _to_world(self, descriptor: int) -> bool:
        """The model is served on the same port. Other sockets are a store's, and stay open."""
        with suppress(OSError), socket.socket(fileno=os.dup(descriptor)) as connection:
            return bool(connection.getpeername()[1:2] == (self._world_port,))
        return False


def _parked(thread: threading.Thread, frame: FrameType) -> bool:
    """Whether the thread waits for work, with no deadline that is work of its own."""
    waits_here = frame.f_globals.get("__name__") in ("threading", "selectors")
    if waits_here and "timeout" in (names := variables(frame)):
        timeout = names["timeout"]
        endless = timeout is None or timeout < 0
        return endless or (timeout > _UPKEEP_SECONDS and not isinstance(thread, threading.Timer))
    return awaits_job(frame)
