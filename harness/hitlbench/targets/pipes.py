"""Speaks the protocol to one adapter process over its standard streams."""

import json
import os
import select
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress

from pydantic import ValidationError

from hitlbench.formats.protocol import REPLY, Command
from hitlbench.targets.launcher import Listener
from hitlbench.text import shortened

MAX_LINE_BYTES = 16 * 1024 * 1024
STDERR_TAIL_BYTES = 4000

Stop = Callable[[], int | None]
"""Ends the process, and returns its exit status."""

Spawn = Callable[[tuple[int, int, int]], Stop]
"""Starts a process on these three streams."""


class PipeWorker:
    def __init__(
        self, spawn: Spawn, listener: Listener, *, close_input_first: bool = False
    ) -> None:
        self._listener = listener
        self._close_input_first = close_input_first
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
        their_input, commands = os.pipe()
        replies, their_output = os.pipe()
        self._commands = open(commands, "wb", buffering=0)  # noqa: SIM115
        self._replies = open(replies, "rb")  # noqa: SIM115
        self._ending = threading.Lock()
        self._tail: str | None = None
        try:
            self._stop = spawn((their_input, their_output, self._stderr.fileno()))
        except BaseException:
            for stream in (self._commands, self._replies, self._stderr):
                stream.close()
            raise
        finally:
            os.close(their_input)
            os.close(their_output)
        self._killed = False
        threading.Thread(target=self._read, daemon=True).start()

    def send(self, command: Command) -> None:
        line = json.dumps(command.model_dump()).encode() + b"\n"
        if len(line) <= 8 * select.PIPE_BUF:
            self._write(line)
        else:  # It may not fit in the pipe, and a hung adapter must not hang us.
            threading.Thread(target=self._write, args=(line,), daemon=True).start()

    def kill(self) -> None:
        self._killed = True
        self._end()

    def stderr(self) -> str:
        with self._ending:
            return self._read_stderr() if self._tail is None else self._tail

    def _write(self, line: bytes) -> None:
        with suppress(OSError, ValueError):  # The reader reports an adapter that has died.
            while line:
                line = line[self._commands.write(line) :]

    def _read(self) -> None:
        with self._replies:
            why = self._relay()
        if not self._killed:
            status = self._end()
            self._listener.broke(why or f"the adapter died with status {status}")

    def _relay(self) -> str | None:
        """Passes replies to the listener. Returns what was wrong if a line is not a reply."""
        while (line := self._replies.readline(MAX_LINE_BYTES)) and not self._killed:
            if not line.strip():
                continue
            shown = shortened(line.decode(errors="replace").strip(), 120)
            try:
                reply = REPLY.validate_python(json.loads(line))
            except ValidationError as error:
                first = error.errors()[0]
                location = ".".join(map(str, first["loc"])) or "the line"
                return (
                    f"the adapter's reply breaks the protocol ({location}: {first['msg']}): {shown}"
                )
            except (ValueError, RecursionError):
                return f"the adapter printed what is not JSON; prints belong on stderr: {shown}"
            self._listener.replied(reply)
        return None

    def _end(self) -> int | None:
        with self._ending:
            if self._tail is not None:
                return None
            if self._close_input_first:
                self._commands.close()
            status = self._stop()
            self._commands.close()
            self._tail = self._read_stderr()
            self._stderr.close()
            return status

    def _read_stderr(self) -> str:
        handle = self._stderr.fileno()
        start = max(0, os.fstat(handle).st_size - STDERR_TAIL_BYTES)
        return os.pread(handle, STDERR_TAIL_BYTES, start).decode(errors="replace")
