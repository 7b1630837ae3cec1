"""A recipe that starts a server, and passes each command to it through a protocol client.

    def build(setup: Setup) -> Recipe:
        return Served(setup, AgUi(), InThread(lambda port: uvicorn.run(app, port=port)))

The server is in the adapter's process group, so a restart kills it. The browser's pages are kept
in the cell's folder, where the next process and a second worker find them.
"""

import asyncio
import gc
import os
import pickle
import socket
import subprocess
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from hitlbench_shim import Decision, Outcome, Recipe, Setup
from hitlbench_shim.world import current_thread

from .client import Pages, Protocol
from .connection import ServerError

HOST = "127.0.0.1"
THREAD_HEADER = "x-hitlbench-thread"
"""Names the conversation of each request, so that a tool can tell the world whose call it is."""

_RETRY_SECONDS = 0.01

Asgi = Callable[[Any, Any, Any], Awaitable[None]]


class Server(ABC):
    @abstractmethod
    def run(self, port: int) -> None:
        """Serves on loopback until it is stopped."""

    @abstractmethod
    def stop(self) -> None:
        """Makes `run` return."""


@dataclass
class InThread(Server):
    """A command's own entry point, which ends in uvicorn. It runs in the adapter's process, so
    that each cell inherits what the warm-up has imported."""

    main: Callable[[int], object]

    def run(self, port: int) -> None:
        self.main(port)

    def stop(self) -> None:
        # An entry point does not hand out its server, and only the main thread gets signals.
        for each in gc.get_objects():
            if type(each) is getattr(sys.modules.get("uvicorn"), "Server", None):
                each.should_exit = True


@dataclass
class Command(Server):
    """A program in any language. It gets its port as `PORT`, and in place of `{port}`."""

    words: Sequence[str]
    folder: Path | None = None
    variables: Mapping[str, str] = field(default_factory=dict)
    _process: "subprocess.Popen[bytes] | None" = field(default=None, init=False)

    def run(self, port: int) -> None:
        self._process = subprocess.Popen(
            [word.replace("{port}", str(port)) for word in self.words],
            cwd=self.folder,
            env={**os.environ, **self.variables, "PORT": str(port)},
            stdin=subprocess.DEVNULL,
        )
        self._process.wait()

    def stop(self) -> None:
        if self._process:
            self._process.kill()


class Served(Recipe):
    def __init__(self, setup: Setup, protocol: Protocol, server: Server) -> None:
        self._protocol, self._server = protocol, server
        self._file = setup.store.directory / "pages.pickle"
        self._pages = Pages()
        self._clients: dict[str, Recipe] = {}
        # The port stays bound, so that no other cell is given it while the server starts.
        self._reserved = socket.socket()
        self._reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._reserved.bind((HOST, 0))
        self._port: int = self._reserved.getsockname()[1]
        # The shim takes this thread for a poller, and so never says that the server is at rest.
        self._thread = threading.Thread(
            target=server.run, args=[self._port], name="server", daemon=True
        )

    async def open(self) -> None:
        self._thread.start()
        with self._reserved:
            while self._thread.is_alive():
                with suppress(ConnectionError), socket.create_connection((HOST, self._port)):
                    return
                await asyncio.sleep(_RETRY_SECONDS)
        raise ServerError("the server ended before it listened")

    async def close(self) -> None:
        if self._thread.is_alive():
            self._server.stop()
            await asyncio.to_thread(self._thread.join)

    async def send(self, thread: str, text: str) -> Outcome:
        with self._browser(thread) as client:
            return await client.send(thread, text)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        with self._browser(thread) as client:
            return await client.decide(thread, decisions)

    async def pending(self, thread: str) -> Outcome:
        with self._browser(thread) as client:
            return await client.pending(thread)

    async def recover(self, thread: str) -> Outcome:
        with self._browser(thread) as client:
            return await client.recover(thread)

    async def cancel(self, thread: str) -> Outcome:
        with self._browser(thread) as client:
            return await client.cancel(thread)

    @contextmanager
    def _browser(self, thread: str) -> Iterator[Recipe]:
        if self._file.exists():
            writer, pages = pickle.loads(self._file.read_bytes())
            if writer != os.getpid():  # Else a command that is under way may have newer ones.
                for name, kept in vars(pages).items():
                    vars(self._pages)[name].update(kept)
        if thread not in self._clients:
            headers = {**self._protocol.headers, THREAD_HEADER: thread}
            protocol = replace(self._protocol, headers=headers)
            self._clients[thread] = protocol.connect(f"http://{HOST}:{self._port}", self._pages)
        try:
            yield self._clients[thread]
        finally:
            draft = self._file.with_suffix(f".{os.getpid()}")
            draft.write_bytes(pickle.dumps((os.getpid(), self._pages)))
            draft.replace(self._file)


def naming_threads(app: Asgi) -> Asgi:
    """Lets the world's client in an ASGI app know the conversation of the request being served."""

    async def named(scope: Any, receive: Any, send: Any) -> None:
        if thread := dict(scope.get("headers", ())).get(THREAD_HEADER.encode()):
            current_thread.set(thread.decode())
        await app(scope, receive, send)

    return named
