"""An agent behind an HTTP API, in a process of its own. A restart really kills it."""

import asyncio
import os
import socket
import subprocess
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import nullcontext
from dataclasses import KW_ONLY, dataclass
from functools import cache
from pathlib import Path
from shlex import join
from typing import Any, cast

from hitlbench.errors import InputError
from hitlbench.formats.manifest import Feature
from hitlbench.plugin.drivers.driver import AgentDriver, Resources, check_features, entered
from hitlbench.plugin.drivers.home_made import as_recipe, gaps_beside
from hitlbench.targets.reaper import Reaper, kill_tree
from hitlbench_clients import Pages, Protocol
from hitlbench_shim import Recipe

HOST = "127.0.0.1"
_RETRY_SECONDS = 0.02
_LOG_LINES = 15
_UNSEEN = "All that the server does apart from posting to the addresses that it was given."

QUIET_VARIABLES = {
    "AGNO_TELEMETRY": "false",
    "BROWSER": "true",  # The command that opens a page, which here does nothing.
    "COPILOTKIT_TELEMETRY_DISABLED": "true",
    "DO_NOT_TRACK": "1",
    "LANGGRAPH_CLI_NO_ANALYTICS": "1",
    "LANGGRAPH_NO_VERSION_CHECK": "true",
    "NEXT_TELEMETRY_DISABLED": "1",
    "PYDANTIC_AI_NO_VERSION_CHECK": "1",
    "npm_config_update_notifier": "false",
}
"""Turns off the telemetry, update checks and browsers of the usual servers."""

Client = Protocol | Callable[[str], Any]
"""A protocol, or a function from the server's URL to an object with `send` and `decide`."""


class ServerDriver(AgentDriver):
    """What a server that we start has in common with one that is running."""

    client: Client
    can: Collection[Feature]

    @property
    def module(self) -> None:
        return None

    @property
    def features(self) -> list[Feature]:
        given = self.client.can if isinstance(self.client, Protocol) else ()
        return [*self.can, *cast(Sequence[Feature], given)]

    def gaps(self) -> dict[Feature, str]:
        gaps = gaps_beside(self.features)
        if isinstance(self.client, Protocol):
            for each in gaps.keys() - self.client.may:
                gaps[each] = f'The client for {self.client.name} has no way to use "{each}".'
        return gaps

    def claims(self) -> Collection[Feature]:
        return [each for each in self.features if each in ("alter", "reconnect")]

    def check_can(self) -> None:
        check_features("can", self.can)
        if isinstance(self.client, Protocol):
            usable = (*self.client.can, *self.client.may)
            for word in (word for word in self.can if word not in usable):
                raise InputError(
                    f'can: the client for {self.client.name} has no way to use "{word}"; '
                    f"choose from {', '.join(self.client.may)}"
                )

    async def connect(self, url: str, resources: Resources) -> Recipe:
        resources.observed.unseen.add(_UNSEEN)
        if isinstance(self.client, Protocol):
            # A browser keeps its pages while a server restarts.
            return self.client.connect(url, resources.kept.setdefault("pages", Pages()))
        return as_recipe(await entered(self.client(url), resources))


@dataclass(frozen=True)
class Server(ServerDriver):
    command: Sequence[str]
    """Starts the server on loopback, at the port that is in `PORT` and stands for `{port}`."""
    client: Client
    _: KW_ONLY
    cwd: str | Path | None = None
    can: Collection[Feature] = ()
    log: str | Path | None = None
    """A file to which the server's output is added. Otherwise it goes to ours."""
    start_timeout: float = 100

    def __post_init__(self) -> None:
        self.check_can()
        if isinstance(self.command, str) or not self.command:
            raise InputError('a server\'s command is a list of words, which may have "{port}"')

    def __str__(self) -> str:
        return f"the server `{join(self.command)}`"

    async def start(self, resources: Resources) -> Recipe:
        with socket.create_server((HOST, 0)) as spare:
            port = spare.getsockname()[1]
        resources.allow(HOST, port)
        process = self._spawn(port, resources.folder)
        resources.stack.callback(self._kill, process, port, resources.fault)
        deadline = time.monotonic() + self.start_timeout
        while not _listens(port):
            if process.poll() is not None:
                raise InputError(f"{self} exited with status {process.returncode}{self._output()}")
            if time.monotonic() > deadline:
                raise InputError(
                    f"{self} was not listening on {HOST}:{port} after {self.start_timeout:g} s. It "
                    f'has to take its port from PORT, or from a "{{port}}" in its command'
                    + self._output()
                )
            await asyncio.sleep(_RETRY_SECONDS)
        return await self.connect(f"http://{HOST}:{port}", resources)

    def _spawn(self, port: int, folder: Path) -> "subprocess.Popen[bytes]":
        words = [
            w.replace("{port}", str(port)).replace("{folder}", str(folder)) for w in self.command
        ]
        reaper = _reaper()
        try:
            with open(self.log, "ab") if self.log else nullcontext() as output:
                process = subprocess.Popen(
                    words,
                    cwd=self.cwd,
                    env=os.environ | QUIET_VARIABLES | {"PORT": str(port), "HOST": HOST},
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    start_new_session=True,
                )
        except (OSError, ValueError) as error:
            raise InputError(f"{self} cannot be started: {error}") from None
        reaper.watch(process.pid)
        return process

    def _kill(
        self, process: "subprocess.Popen[bytes]", port: int, fault: Callable[[str], None]
    ) -> None:
        kill_tree(process.pid)
        _reaper().forget(process.pid)
        process.wait()
        if _listens(port):
            fault(
                f"{self} was killed, and something still listens on its port, {port}. Give a "
                "command that runs the server in the foreground, not as a daemon or in a container"
            )

    def _output(self) -> str:
        if not self.log:
            return "; see its stderr"
        lines = Path(self.log).read_text(errors="replace").strip().splitlines()[-_LOG_LINES:]
        return "\n".join([". Its output ends:", *lines]) if lines else ". It printed nothing"


@cache
def _reaper() -> Reaper:
    """Ends the servers even if this process is killed."""
    return Reaper("")


def _listens(port: int) -> bool:
    with socket.socket() as knock:
        return knock.connect_ex((HOST, port)) == 0
