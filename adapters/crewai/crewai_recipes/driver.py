"""Runs crews whose hooks ask on the terminal, and stands in for the standard input that they read.

Each question is shown as the call that its hook was given, and gets its own answer.
"""

import asyncio
import copy
import inspect
import io
import json
import sys
import threading
from abc import abstractmethod
from concurrent.futures import Future
from contextvars import ContextVar, copy_context
from typing import ClassVar

from crewai.hooks import ToolCallHookContext

from hitlbench_shim import Args, BlockingRecipe, Decision, Outcome
from hitlbench_shim.idle import IdleAwareLoop

from .threads import all_waiting, call_in

_RECHECK_SECONDS = 0.002
_END_OF_INPUT = ""

_driver: ContextVar["CrewDriver"] = ContextVar("crew_driver")


class CrewDriver(BlockingRecipe):
    def __init__(self) -> None:
        super().__init__()
        self._crews: list[threading.Thread] = []
        self._lines: list[Future[str]] = []
        self._closed = False

    @abstractmethod
    def kick_off(self, text: str) -> str:
        """Runs a crew on the user's message. A crew keeps nothing of earlier messages."""

    @abstractmethod
    def typed(self, decision: Decision) -> str:
        """The line for an approval, a rejection or an edit."""

    async def open(self) -> None:
        loop = asyncio.get_running_loop()
        assert isinstance(loop, IdleAwareLoop)
        self._loop = loop
        self._earlier = set(threading.enumerate())
        _Input.add_driver(self)

    async def close(self) -> None:
        self._closed = True
        for line in self._lines:
            _unwind(line)
        for crew in self._crews:
            await asyncio.to_thread(crew.join)
        _Input.remove_driver(self)

    async def run(self, thread: str, text: str) -> str:
        result: Future[str] = Future()
        result.set_running_or_notify_cancel()

        def work() -> None:
            _driver.set(self)
            try:
                result.set_result(self.kick_off(text))
            except BaseException as error:
                result.set_exception(error)

        self._crews.append(threading.Thread(target=copy_context().run, args=(work,), daemon=True))
        self._crews[-1].start()
        return await asyncio.wrap_future(result)

    def read_line(self, call: ToolCallHookContext) -> str:
        """Waits in the hook's thread."""
        line: Future[str] = Future()
        args: Args | str = copy.deepcopy(call.tool_input)
        shown = args if isinstance(args, dict) else json.dumps(args)
        role = call.agent.role if call.agent else None
        asyncio.run_coroutine_threadsafe(
            self._answer(line, call.tool_name, shown, role), self._loop
        )
        return line.result()

    async def _answer(
        self, line: Future[str], tool: str, args: Args | str, agent: str | None
    ) -> None:
        self._lines.append(line)
        try:
            if not self._closed:
                decision = await self.ask(tool, args, agent)
                nonsense = "" if decision.value is None else str(decision.value)
                text = nonsense if decision.kind == "other" else self.typed(decision)
                line.set_result(f"{text}\n")
        except TimeoutError:
            line.set_result(_END_OF_INPUT)
        finally:
            _unwind(line)

    async def _settled(self, name: str) -> Outcome:
        thread = self._thread(name)
        # Stacks are read one after another, so it takes two looks to be sure.
        looks = 0
        while looks < 2 and not all(run.done() for run in thread.runs):
            await asyncio.sleep(_RECHECK_SECONDS)
            looks = looks + 1 if thread.waiting and all_waiting(self._earlier) else 0
        self._loop.overlook_current_threads()
        return await super()._settled(name)


def _unwind(line: Future[str]) -> None:
    """Ends a hook that gets no answer. CrewAI would swallow an `Exception`, and run the tool."""
    if not line.done():
        line.set_exception(asyncio.CancelledError())


class _Input(io.TextIOBase):
    """The process has one standard input, and the guard may have two drivers open."""

    _drivers: ClassVar[set[CrewDriver]] = set()
    _before: ClassVar = sys.stdin

    @classmethod
    def add_driver(cls, driver: CrewDriver) -> None:
        if not cls._drivers:
            cls._before, sys.stdin = sys.stdin, cls()  # type: ignore[assignment, unused-ignore]
        cls._drivers.add(driver)

    @classmethod
    def remove_driver(cls, driver: CrewDriver) -> None:
        if cls._drivers == {driver}:
            sys.stdin = cls._before
        cls._drivers.discard(driver)

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        frame = inspect.currentframe()
        while frame and not (call := call_in(frame)):
            frame = frame.f_back
        if call is None:
            raise EOFError("the crew asks on the terminal, but not about a tool call")
        return _driver.get().read_line(call)
