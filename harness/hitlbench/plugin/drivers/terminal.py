"""Runs a console program in a thread, with the standard input and output in our hands."""

import ast
import asyncio
import contextvars
import importlib
import importlib.util
import inspect
import io
import queue
import sys
import threading
import traceback
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, TextIO

from hitlbench.plugin.imports import resolve
from hitlbench.plugin.workers import WorkerKilled

_EXIT_SECONDS = 5.0
_MOST_READS_AFTER_THE_END = 100


@dataclass(frozen=True)
class Question:
    """The program waits for a line."""

    output: str
    """All that it has printed since it last read one."""
    own_output: str
    """What of that came from the thread that reads."""
    _line: "queue.Queue[str | None]" = field(default_factory=queue.Queue)

    @property
    def prompt(self) -> str:
        return (self.own_output.strip() or self.output.strip()).rpartition("\n")[2].strip()

    def answer(self, line: str | None) -> None:
        """None ends the program."""
        self._line.put(line)

    def wait(self) -> str | None:
        return self._line.get()


@dataclass(frozen=True)
class Ending:
    error: BaseException | None

    def failure(self) -> Exception:
        error = self.error
        return error if isinstance(error, Exception) else RuntimeError(f"it ended with {error!r}")


class Terminal:
    def __init__(self, path: str) -> None:
        self._path = path
        self._loop = asyncio.get_running_loop()
        self._events: asyncio.Queue[Question | Ending] = asyncio.Queue()
        self._lock = threading.Lock()
        self._printed: list[tuple[int, str]] = []
        self._questions: list[Question] = []
        self._thread: threading.Thread | None = None
        self._closed = False
        self._late_reads = 0

    @asynccontextmanager
    async def attached(self) -> AsyncIterator[None]:
        """`input`, click and rich all turn to these two streams when they are no terminal."""
        before = sys.stdin, sys.stdout, sys.argv
        sys.stdin = _Input(self._read)  # type: ignore[assignment, unused-ignore]
        sys.stdout = _Output(self._write, sys.stdout)  # type: ignore[assignment, unused-ignore]
        try:
            yield
        finally:
            with self._lock:
                self._closed = True
            for question in self._questions:
                question.answer(None)
            if self._thread:
                await asyncio.to_thread(self._thread.join, _EXIT_SECONDS)
            sys.stdin, sys.stdout, sys.argv = before

    def start(self, arguments: Sequence[str]) -> None:
        sys.argv = [self._path.partition(":")[0], *arguments]
        context = contextvars.copy_context()
        self._thread = threading.Thread(
            target=context.run, args=(self._run,), name="hitlbench-console", daemon=True
        )
        self._thread.start()

    async def next_event(self) -> Question | Ending:
        return await self._events.get()

    def _run(self) -> None:
        error: BaseException | None = None
        try:
            _run_program(self._path)
        except SystemExit as leaving:
            error = leaving if leaving.code else None
        except BaseException as failure:
            error = failure
            if not isinstance(failure, Exception | WorkerKilled):
                traceback.print_exc()
        self._tell(Ending(error))

    def _tell(self, event: Question | Ending) -> None:
        with suppress(RuntimeError):  # The test is over.
            self._loop.call_soon_threadsafe(self._events.put_nowait, event)

    def _write(self, text: str) -> None:
        with self._lock:
            self._printed.append((threading.get_ident(), text))

    def _read(self) -> str:
        me = threading.get_ident()
        with self._lock:
            printed = self._printed
            # Tools that run side by side each ask in a thread of their own.
            self._printed = [each for each in printed if each[0] != me and self._is_tool(each[0])]
            own = "".join(text for thread, text in printed if thread == me)
            question = Question("".join(text for _, text in printed), own)
            self._questions.append(question)
            self._late_reads += self._closed
            if self._closed and self._late_reads < _MOST_READS_AFTER_THE_END:
                question.answer(None)  # Past that, a loop that catches everything is left waiting.
        self._tell(question)
        if (line := question.wait()) is None:
            raise WorkerKilled
        print(line, file=getattr(sys.stdout, "shown", sys.stdout))
        return line + "\n"

    def _is_tool(self, thread: int) -> bool:
        return self._thread is not None and thread != self._thread.ident


class _Input(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, read: Callable[[], str]) -> None:
        self._read = read

    def readable(self) -> bool:
        return True

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return self._read()

    def read(self, size: int | None = -1, /) -> str:
        return "" if size == 0 else self._read()


class _Output(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, write: Callable[[str], None], shown: TextIO) -> None:
        self._write = write
        self.shown = shown

    def writable(self) -> bool:
        return True

    def write(self, text: str, /) -> int:
        written = self.shown.write(text)
        self._write(text)
        return written

    def reconfigure(self, **_: Any) -> None:
        """Programs call it to set an encoding, which text that stays in memory does not need."""


def _run_program(path: str) -> None:
    if ":" in path:
        if inspect.iscoroutine(started := resolve(path)()):
            asyncio.run(started)
        return
    # `runpy` would define the module's functions anew, without the places that stop their effects.
    blocks = main_blocks(path)
    if not blocks:
        sys.modules.pop(path, None)
    module = importlib.import_module(path)
    body = [statement for block in blocks if isinstance(block, ast.If) for statement in block.body]
    exec(compile(ast.Module(body, []), module.__file__ or path, "exec"), vars(module))


def main_blocks(module: str) -> list[ast.stmt]:
    spec = importlib.util.find_spec(module)
    source = spec and spec.loader and getattr(spec.loader, "get_source", lambda _: None)(module)
    return [each for each in ast.parse(source or "").body if _is_main_block(each)]


def _is_main_block(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and ast.unparse(statement.test) == "__name__ == '__main__'"
