"""An agent behind an HTTP API, in a process of its own. A restart really kills it."""

import asyncio
import os
import signal
import socket
import subprocess
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from shlex import join
from typing import Any

from hitlbench.errors import InputError
from hitlbench.formats.manifest import Feature
from hitlbench.plugin.drivers.driver import AgentDriver, Resources, check_features, entered
from hitlbench.plugin.drivers.home_made import as_recipe, gaps_beside
from hitlbench_shim import Recipe

_HOST = "127.0.0.1"
_RETRY_SECONDS = 0.02


@dataclass(frozen=True)
class Server(AgentDriver):
    command: Sequence[str]
    """Starts the server on loopback, with `{port}` filled in."""
    client: Callable[[str], Any]
    """From the server's URL to an object with `send` and `decide`."""
    _: KW_ONLY
    cwd: str | Path | None = None
    can: Collection[Feature] = ()

    def __post_init__(self) -> None:
        check_features("can", self.can)
        if isinstance(self.command, str) or not any("{port}" in word for word in self.command):
            raise InputError('a server\'s command is a list of words, one of which has "{port}"')

    def __str__(self) -> str:
        return f"the server `{join(self.command)}`"

    @property
    def module(self) -> None:
        return None

    def gaps(self) -> dict[Feature, str]:
        return gaps_beside(self.can)

    async def start(self, resources: Resources) -> Recipe:
        with socket.create_server((_HOST, 0)) as spare:
            port = spare.getsockname()[1]
        resources.allow(_HOST, port)
        command = [word.replace("{port}", str(port)) for word in self.command]
        try:
            process = subprocess.Popen(
                command, cwd=self.cwd, stdin=subprocess.DEVNULL, start_new_session=True
            )
        except OSError as error:
            raise InputError(f"{self} cannot be started: {error}") from None
        resources.stack.callback(_kill, process)
        while not _listens(port):
            if process.poll() is not None:
                raise InputError(f"{self} exited with status {process.returncode}; see its stderr")
            await asyncio.sleep(_RETRY_SECONDS)
        return as_recipe(await entered(self.client(f"http://{_HOST}:{port}"), resources))


def _listens(port: int) -> bool:
    with socket.socket() as knock:
        return knock.connect_ex((_HOST, port)) == 0


def _kill(process: "subprocess.Popen[bytes]") -> None:
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
