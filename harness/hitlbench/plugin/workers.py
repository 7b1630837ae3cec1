"""Runs the user's agent in the test process: each worker has its own thread and event loop."""

import asyncio
import threading
import traceback
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from contextvars import ContextVar

from hitlbench.errors import CellError
from hitlbench.formats.protocol import REPLY, Command, Start, Wait
from hitlbench.targets.launcher import Listener
from hitlbench_shim import Recipe
from hitlbench_shim.host import Host
from hitlbench_shim.idle import IdleAwareLoop

Opener = Callable[[Start], AbstractAsyncContextManager[Recipe]]

current_worker: ContextVar["ThreadWorker | None"] = ContextVar("current_life", default=None)


class WorkerKilled(asyncio.CancelledError):
    """Unwinds a tool whose worker was killed, past the `except Exception` of any framework."""


class ThreadWorker:
    def __init__(self, opener: Opener, listener: Listener, timeout: float, *, remote: bool) -> None:
        """`remote` says that the agent itself is in another process."""
        self._remote = remote
        self._opener = opener
        self._listener = listener
        self._timeout = timeout
        self._commands: asyncio.Queue[Command | None] = asyncio.Queue()
        self._tasks: list[asyncio.Task[None]] = []
        self._building: asyncio.Task[object] | None = None
        self._loop = IdleAwareLoop()
        self.killed = False
        self.error: BaseException | None = None
        """Why the agent could not be built."""
        self.thread = threading.Thread(target=self._run, name="hitlbench-agent", daemon=True)
        self.thread.start()

    def send(self, command: Command | None) -> None:
        with suppress(RuntimeError):  # The loop has closed, and the listener knows why.
            self._loop.call_soon_threadsafe(self._commands.put_nowait, command)

    def kill(self) -> None:
        self.killed = True
        self.send(None)
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._cancel_building)
        if self._remote:
            # The world lets go next, and a server that still lived would finish its held call.
            self.thread.join(self._timeout)

    def stderr(self) -> str:
        return ""  # pytest captures it.

    def _cancel_building(self) -> None:
        if self._building:
            self._building.cancel()

    def _run(self) -> None:
        loop = self._loop
        asyncio.set_event_loop(loop)
        current_worker.set(self)
        try:
            loop.run_until_complete(self._serve())
        except BaseException as error:  # An app may call sys.exit over a missing setting.
            if self.killed:
                traceback.print_exc()
            else:
                self.error = error
                self._listener.broke(f"the agent stopped: {error!r}")
        finally:
            loop.run_until_complete(_cancel(list(asyncio.all_tasks(loop))))
            loop.run_until_complete(loop.shutdown_asyncgens())
            loop.run_until_complete(loop.shutdown_default_executor())
            loop.close()

    async def _serve(self) -> None:
        command = await self._commands.get()
        if not isinstance(command, Start):
            return
        self._building = asyncio.current_task()
        async with self._opener(command) as recipe:
            self._building = None
            host = Host(lambda _: recipe)
            while command is not None:
                self._tasks.append(asyncio.create_task(self._answer(host, command)))
                command = await self._commands.get()
            await _cancel(self._tasks)
            await host.close()

    async def _answer(self, host: Host, command: Command) -> None:
        # Before Python 3.12 a thread waits for each child process, such as an MCP server.
        self._loop.earlier_threads |= {t for t in threading.enumerate() if "waitpid" in t.name}
        reply = await host.answer(command.model_dump())
        if isinstance(command, Wait):
            # A real app has threads and timers that never end. They are no fault of its gate.
            reply["busy"] = False
        elif self._remote and "busy" in reply:
            reply["busy"] = None
        try:
            self._listener.replied(REPLY.validate_python(reply))
        except ValueError as error:
            self._listener.broke(f"the driver's requests cannot be read: {error}")


async def _cancel(tasks: list[asyncio.Task[None]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


class ThreadLauncher:
    """Starts a worker for each start or restart of the agent."""

    def __init__(self, opener: Opener, timeout: float, *, remote: bool) -> None:
        self._remote = remote
        self._opener = opener
        self._timeout = timeout
        self.all: list[ThreadWorker] = []

    def launch(self, listener: Listener) -> ThreadWorker:
        if not self.join_killed():
            raise CellError(f"the agent was still running {self._timeout:g} s after its restart")
        self.all.append(ThreadWorker(self._opener, listener, self._timeout, remote=self._remote))
        return self.all[-1]

    def join_killed(self) -> bool:
        """Waits for the killed workers to end, and returns whether they did."""
        threads = [worker.thread for worker in self.all if worker.killed]
        for thread in threads:
            thread.join(self._timeout)
        return not any(thread.is_alive() for thread in threads)
