"""An event loop that can tell, without sleeping, when nothing more will happen by itself.

The harness closes every HTTP connection after its reply, so a socket that the loop still watches
is a request in flight. With none of those, no callback ready and no other thread at work, only
the human can move a run on.
"""

import asyncio
import selectors
import sys
import threading
from collections.abc import Callable
from typing import Any

from .threads import at_work, awaits_job

_THREAD_RECHECK_SECONDS = 0.002
"""A thread that ends does not wake the loop, so the loop has to look again."""

_SPIN_TURNS = 1000

Test = Callable[[], bool]

Timer = tuple[asyncio.TimerHandle, object, bool]
"""A timer, its sleeping task or its callback, and whether it is a time-out or a library's own."""


class _Selector(selectors.DefaultSelector):
    def __init__(self, before_waiting: Callable[[float | None], float | None]) -> None:
        super().__init__()
        self._before_waiting = before_waiting

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        return super().select(timeout if timeout == 0 else self._before_waiting(timeout))

    def has_news(self) -> bool:
        return bool(super().select(0))


class IdleAwareLoop(asyncio.SelectorEventLoop):
    def __init__(self) -> None:
        self._timers: list[Timer] = []
        self.earlier_threads = set(threading.enumerate())
        self._watched = _Selector(self._before_waiting)
        super().__init__(self._watched)
        self._own_sockets = len(self._watched.get_map())
        self._jobs = 0
        self._sleepers: list[tuple[Test, Test, asyncio.Future[None]]] = []
        self._bystanders: set[threading.Thread] = set()

    def overlook_current_threads(self) -> None:
        """The threads alive now are no part of any run."""
        self._bystanders = set(threading.enumerate())

    def run_in_executor(self, *args: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        job: asyncio.Future[Any] = super().run_in_executor(*args, **kwargs)
        self._jobs += 1
        job.add_done_callback(self._job_done)
        return job

    def call_at(self, when: float, callback: Any, *args: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        def fire(*given: Any) -> None:
            timer.cancel()
            callback(*given)

        timer = super().call_at(when, fire, *args, **kwargs)
        module = getattr(callback, "__module__", None) or ""
        file = getattr(sys.modules.get(module), "__file__", None) or ""
        upkeep = "-packages" in file or module in ("asyncio.tasks", "asyncio.timeouts")
        owner = asyncio.current_task(self) if module.startswith("asyncio") else callback
        self._timers = [*self.timers(), (timer, owner, upkeep)]
        return timer

    def timers(self) -> list[Timer]:
        return [each for each in self._timers if not each[0].cancelled()]

    def sockets(self) -> list[int]:
        return [key.fd for key in self._watched.get_map().values()]

    def has_news(self) -> bool:
        """A job is running, a callback is ready, or a socket can be read."""
        return bool(self._jobs) or self._runnable()

    async def without_ready_callbacks(self) -> None:
        """Let the tasks that can go on do so, until they wait. One that never does is given up."""
        for _ in range(_SPIN_TURNS):
            await asyncio.sleep(0)
            if not self._runnable():
                return

    def _runnable(self) -> bool:
        return bool(self._ready) or self._watched.has_news()  # type: ignore[attr-defined]

    def when_idle(self, wanted: Test, unless: Test) -> asyncio.Future[None]:
        future = self.create_future()
        self._sleepers.append((wanted, unless, future))
        return future

    def _job_done(self, _: asyncio.Future[Any]) -> None:
        self._jobs -= 1

    def _before_waiting(self, timeout: float | None) -> float | None:
        if not self._sleepers:
            return timeout
        # Threads first: one that ends has already told the loop, which `has_news` then sees.
        threads = at_work(
            lambda thread: not (thread in self._bystanders or thread.name.startswith("asyncio_")),
            lambda _, frame: awaits_job(frame),
        )
        sockets = len(self._watched.get_map()) > self._own_sockets
        quiet = not (threads or sockets or self._jobs or self._watched.has_news())
        for sleeper in list(self._sleepers):
            wanted, unless, future = sleeper
            if future.done() or unless() or (quiet and wanted()):
                self._sleepers.remove(sleeper)
                if not future.done():
                    future.set_result(None)
                timeout = 0
        if threads and (timeout is None or timeout > _THREAD_RECHECK_SECONDS):
            return _THREAD_RECHECK_SECONDS
        return timeout


async def idle(wanted: Test, *, unless: Test) -> None:
    """Return once the loop has nothing to do and `wanted()` holds, or as soon as `unless()`."""
    loop = asyncio.get_running_loop()
    assert isinstance(loop, IdleAwareLoop)
    await loop.when_idle(wanted, unless)
