"""Runs a store's server in a folder of its own, for as long as a run needs it."""

import os
import pwd
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from signal import Signals
from typing import Any

from hitlbench.errors import SetupError
from hitlbench.targets.addresses import LOOPBACK
from hitlbench.targets.reaper import Reaper, kill_group

_START_SECONDS = 60
_PORT_TRIES = 3


class Daemons:
    def __init__(self, scratch: Path, reaper: Reaper, *, unprivileged: bool = False) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="store-", dir=scratch))
        self._log = self.folder / "log"
        self._reaper = reaper
        self._account: dict[str, Any] = {}
        if unprivileged and os.geteuid() == 0:
            try:
                nobody = pwd.getpwnam("nobody")
            except KeyError:
                raise SetupError(
                    'the server cannot run as root, and there is no "nobody"'
                ) from None
            self._account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            scratch.chmod(scratch.stat().st_mode | 0o011)
        self._chown(self.folder)

    def write(self, name: str, text: str) -> Path:
        (path := self.folder / name).write_text(text)
        self._chown(path)
        return path

    def run(self, command: Sequence[str]) -> None:
        process = self._spawn(command)
        status = process.wait()
        self._reaper.forget(process.pid)
        if status:
            raise self._failure(command)

    @contextmanager
    def serve(
        self, command: Callable[[int], Sequence[str]], check: Callable[[int], object], end: Signals
    ) -> Iterator[int]:
        """Yields the port. `check` raises `SetupError` until the server answers."""
        for _ in range(_PORT_TRIES):
            # Another process may take the port before the server does.
            with socket.create_server((LOOPBACK, 0)) as probe:
                port = probe.getsockname()[1]
            process = self._spawn(command(port))
            try:
                if _comes_up(process, check, port):
                    yield port
                    return
            finally:
                self._stop(process, end)
            if "in use" not in self._log.read_text(errors="replace"):
                break
        raise self._failure(command(port))

    def _spawn(self, command: Sequence[str]) -> subprocess.Popen[bytes]:
        kept = {
            name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ
        }
        try:
            with self._log.open("wb") as log:
                process = subprocess.Popen(
                    command,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    cwd=self.folder,
                    env=kept | {"LC_ALL": "C"},
                    start_new_session=True,
                    **self._account,
                )
        except OSError as error:
            raise self._failure(command, error.strerror) from None
        self._reaper.watch(process.pid)
        return process

    def _stop(self, process: subprocess.Popen[bytes], end: Signals) -> None:
        process.send_signal(end)
        self._reaper.forget(process.pid)
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            kill_group(process.pid)
            process.wait()

    def _chown(self, path: Path) -> None:
        if self._account:
            os.chown(path, self._account["user"], self._account["group"])

    def _failure(self, command: Sequence[str], cause: str | None = None) -> SetupError:
        cause = cause or self._log.read_text(errors="replace").strip()[-800:]
        if self._account and "Permission denied" in cause:
            cause += '\nUnder root it runs as "nobody", who must be able to reach it and TMPDIR.'
        return SetupError(f"`{command[0]}` did not start: {cause}")


def _comes_up(process: subprocess.Popen[bytes], check: Callable[[int], object], port: int) -> bool:
    deadline = time.monotonic() + _START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(SetupError):
            check(port)
            return True
        time.sleep(0.03)
    return False
