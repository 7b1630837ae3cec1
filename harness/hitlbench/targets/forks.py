"""Forks each cell's process from a parent that has loaded the framework."""

import json
import socket
import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from hitlbench.errors import CellError
from hitlbench.targets.launcher import Listener, Worker
from hitlbench.targets.pipes import PipeWorker, Stop
from hitlbench.targets.processes import ProcessLauncher
from hitlbench.targets.reaper import kill_group, wait_for_group


class ForkLauncher:
    def __init__(self, processes: ProcessLauncher, timeout: float) -> None:
        self._reaper = processes.reaper
        self._lock = threading.Lock()
        self._control, theirs = socket.socketpair()
        self._control.settimeout(timeout)
        with theirs:
            self._stop = processes.spawn([subprocess.DEVNULL] * 3, theirs.fileno())
        self.forkable = True
        """A process with a second thread cannot be forked safely."""

    def load(self, source: str) -> None:
        self._update_forkable(self._call({"op": "load", "source": source}))

    def launch(self, listener: Listener) -> Worker:
        return PipeWorker(self._fork, listener)

    def warm_up_launcher(self) -> "WarmUpLauncher":
        return WarmUpLauncher(self)

    def close(self) -> None:
        self._stop()
        self._control.close()

    def _fork(self, streams: Sequence[int]) -> Stop:
        pid: int = self._call({"op": "fork"}, streams)["pid"]
        self._reaper.watch(pid)
        return partial(self._end, pid)

    def _end(self, pid: int) -> int | None:
        kill_group(pid)
        self._reaper.forget(pid)
        with suppress(CellError):
            status = int(self._call({"op": "reap", "pid": pid})["status"])
            wait_for_group(pid)
            return status
        return None

    def run_in_parent(self, streams: Sequence[int]) -> Stop:
        self.forkable = False
        self._send({"op": "warm-up"}, streams)

        def stop() -> None:
            with suppress(CellError):
                self._update_forkable(self._receive())

        return stop

    def _update_forkable(self, answer: dict[str, Any]) -> None:
        self.forkable = answer["threads"] == 1

    def _call(self, message: dict[str, Any], streams: Sequence[int] = ()) -> dict[str, Any]:
        with self._lock:
            self._send(message, streams)
            return self._receive()

    def _send(self, message: dict[str, Any], streams: Sequence[int]) -> None:
        try:
            socket.send_fds(self._control, [json.dumps(message).encode()], list(streams))
        except OSError as error:
            raise CellError(f"the adapter's parent process is gone: {error}") from None

    def _receive(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self._control.recv(4096)))
        except (OSError, ValueError) as error:
            raise CellError(f"the adapter's parent process does not answer: {error}") from None


class WarmUpLauncher:
    """Runs a cell in the parent itself, so that its children inherit the lazy imports."""

    def __init__(self, parent: ForkLauncher) -> None:
        self._parent = parent

    def launch(self, listener: Listener) -> Worker:
        return PipeWorker(self._parent.run_in_parent, listener, close_input_first=True)
